package gavel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** A binary tree, which travels as its slots in level order. */
public final class Tree implements Codec {
    private static final long NO_NODE = Long.MIN_VALUE;
    private static final int VAL = 0;
    private static final int LEFT = 1;
    private static final int RIGHT = 2;

    private final NodeClass nodes;

    public Tree(Class<?> type) {
        nodes = new NodeClass(type, "val", "left", "right");
    }

    @Override
    public Object read(Reader in) {
        List<Object> made = new ArrayList<>();
        int count = in.length();
        for (int slot = 0; slot < count; slot++) {
            long val = in.bytes.getLong();
            if (val == NO_NODE) {
                continue;
            }

            Object node = nodes.make();
            nodes.set(node, VAL, (int) val);
            if (slot > 0) {
                nodes.set(made.get((slot - 1) / 2), slot % 2 == 1 ? LEFT : RIGHT, node);
            }
            made.add(node);
        }
        return made.isEmpty() ? null : made.get(0);
    }

    @Override
    public void write(Object root, Writer out) {
        if (root != null) {
            requireNoCycle(root);
        }

        List<Object> slots = new ArrayList<>();
        slots.add(root);
        int count = 0;
        for (int at = 0; at < slots.size(); at++) {
            if (slots.get(at) != null) {
                slots.add(nodes.get(slots.get(at), LEFT));
                slots.add(nodes.get(slots.get(at), RIGHT));
                count = at + 1;
            }
        }

        out.length(count);
        for (Object node : slots.subList(0, count)) {
            out.room(8).putLong(node == null ? NO_NODE : ((Number) nodes.get(node, VAL)).intValue());
        }
    }

    /** Refuses a node that is its own descendant. Subtrees that are merely shared are fine. */
    private void requireNoCycle(Object root) {
        // For each node, the next of its fields to follow.
        Map<Object, Integer> progress = new IdentityHashMap<>();
        Deque<Object> path = new ArrayDeque<>();
        progress.put(root, LEFT);
        path.push(root);

        while (!path.isEmpty()) {
            Object node = path.peek();
            int side = progress.put(node, progress.get(node) + 1);
            if (side > RIGHT) {
                path.pop();
                continue;
            }

            Object child = nodes.get(node, side);
            Integer seen = child == null ? null : progress.putIfAbsent(child, LEFT);
            if (seen != null && seen <= RIGHT + 1) {
                throw new Invalid("returned a tree with a cycle");
            }
            if (child != null && seen == null) {
                path.push(child);
            }
        }
    }
}

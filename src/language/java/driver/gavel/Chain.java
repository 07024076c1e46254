package gavel;

/** A linked list. */
public final class Chain implements Codec {
    private static final int VAL = 0;
    private static final int NEXT = 1;

    private final NodeClass nodes;

    public Chain(Class<?> type) {
        nodes = new NodeClass(type, "val", "next");
    }

    @Override
    public Object read(Reader in) {
        Object head = null;
        Object last = null;
        for (int left = in.length(); left > 0; left--) {
            Object node = nodes.make();
            nodes.set(node, VAL, in.bytes.getInt());
            if (last == null) {
                head = node;
            } else {
                nodes.set(last, NEXT, node);
            }
            last = node;
        }
        return head;
    }

    @Override
    public void write(Object head, Writer out) {
        int length = 0;
        Object slow = head;
        for (Object node = head; node != null; node = nodes.get(node, NEXT)) {
            if (length++ % 2 == 1) {
                slow = nodes.get(slow, NEXT);
            }
            if (nodes.get(node, NEXT) == slow) {
                throw new Invalid("returned a list with a cycle");
            }
        }

        out.length(length);
        for (Object node = head; node != null; node = nodes.get(node, NEXT)) {
            Whole.INT.write(nodes.get(node, VAL), out);
        }
    }
}

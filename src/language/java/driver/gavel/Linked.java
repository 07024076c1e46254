package gavel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Nodes that are known by their identity. src/model/harness/nodes.rs has the format. */
public final class Linked implements Codec {
    private final NodeClass nodes;
    private final Codec[] values;
    private final boolean isListed;
    private final int fieldCount;

    /** The fields are those of the values, and then the links, or else one list of links. */
    public Linked(Class<?> type, Codec[] values, boolean isListed, String[] fields) {
        nodes = new NodeClass(type, fields);
        this.values = values;
        this.isListed = isListed;
        fieldCount = fields.length;
    }

    @Override
    public Object read(Reader in) {
        int filled = in.nodes.size();
        Object root = readLink(in);
        for (; filled < in.nodes.size(); filled++) {
            for (int field = 0; field < fieldCount; field++) {
                nodes.set(in.nodes.get(filled), field, readField(field, in));
            }
        }
        return root;
    }

    private Object readField(int field, Reader in) {
        if (field < values.length) {
            return values[field].read(in);
        }
        if (!isListed) {
            return readLink(in);
        }

        List<Object> links = new ArrayList<>();
        for (int left = in.length(); left > 0; left--) {
            links.add(readLink(in));
        }
        return links;
    }

    private Object readLink(Reader in) {
        int number = in.length();
        if (number > in.nodes.size()) {
            in.nodes.add(nodes.make());
        }
        return number == 0 ? null : in.nodes.get(number - 1);
    }

    @Override
    public void write(Object root, Writer out) {
        int sent = out.nodes.size();
        writeLink(root, out);
        for (; sent < out.nodes.size(); sent++) {
            Object node = out.nodes.get(sent);
            out.length(out.origin(node));
            for (int field = 0; field < fieldCount; field++) {
                writeField(field, nodes.get(node, field), out);
            }
        }
    }

    private void writeField(int field, Object held, Writer out) {
        if (field < values.length) {
            values[field].write(held, out);
        } else if (!isListed) {
            writeLink(held, out);
        } else {
            Collection<?> links = held == null ? List.of() : Invalid.unless(Collection.class, held, "a list");
            out.length(links.size());
            for (Object link : links) {
                writeLink(link, out);
            }
        }
    }

    private static void writeLink(Object node, Writer out) {
        out.length(node == null ? 0 : out.number(node));
    }
}

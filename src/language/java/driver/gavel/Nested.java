package gavel;

import gavel.site.NestedInteger;

/** A nested integer. A byte says whether it is a list. */
public final class Nested implements Codec {
    @Override
    public Object read(Reader in) {
        if (in.bytes.get() == 0) {
            return new NestedInteger(in.bytes.getInt());
        }

        NestedInteger list = new NestedInteger();
        for (int left = in.length(); left > 0; left--) {
            list.add((NestedInteger) read(in));
        }
        return list;
    }

    @Override
    public void write(Object value, Writer out) {
        NestedInteger nested = Invalid.unless(NestedInteger.class, value, "a NestedInteger");
        Scalar.BOOLEAN.write(!nested.isInteger(), out);
        if (nested.isInteger()) {
            Whole.INT.write(nested.getInteger(), out);
        } else {
            new Sequence(this, null).write(nested.getList(), out);
        }
    }
}

package gavel;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** An array or a list. Either can be written, whichever is read. */
public final class Sequence implements Codec {
    private final Codec item;
    private final Class<?> component;

    /** It is read as an array of {@code component}, or as a list if that is null. */
    public Sequence(Codec item, Class<?> component) {
        this.item = item;
        this.component = component;
    }

    private boolean isOfInts() {
        return item instanceof Whole && ((Whole) item).isInt();
    }

    @Override
    public Object read(Reader in) {
        int length = in.length();
        if (component == null) {
            List<Object> items = new ArrayList<>(length);
            for (int at = 0; at < length; at++) {
                items.add(item.read(in));
            }
            return items;
        }

        // Reflection is slow, so the commonest arrays do without it.
        if (component == int.class && isOfInts()) {
            int[] numbers = new int[length];
            in.bytes.asIntBuffer().get(numbers);
            in.bytes.position(in.bytes.position() + 4 * length);
            return numbers;
        }
        if (component == char.class) {
            char[] characters = new char[length];
            for (int at = 0; at < length; at++) {
                characters[at] = Scalar.readCharacter(in);
            }
            return characters;
        }

        Object array = Array.newInstance(component, length);
        for (int at = 0; at < length; at++) {
            Array.set(array, at, item.read(in));
        }
        return array;
    }

    static int size(Object items) {
        boolean isArray = items != null && items.getClass().isArray();
        return isArray ? Array.getLength(items) : Invalid.unless(Collection.class, items, "an array or a list").size();
    }

    @Override
    public void write(Object items, Writer out) {
        writeFirst(items, size(items), out);
    }

    void writeFirst(Object items, int count, Writer out) {
        out.length(count);
        if (items instanceof int[] && isOfInts()) {
            out.room(4 * count).asIntBuffer().put((int[]) items, 0, count);
            out.room(0).position(out.room(0).position() + 4 * count);
            return;
        }

        Object array = items instanceof Collection ? ((Collection<?>) items).toArray() : items;
        for (int at = 0; at < count; at++) {
            item.write(array instanceof Object[] ? ((Object[]) array)[at] : Array.get(array, at), out);
        }
    }
}

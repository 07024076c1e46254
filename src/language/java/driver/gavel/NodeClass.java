package gavel;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;

/** Makes nodes and reaches their fields. The class may be the solution's own. */
final class NodeClass {
    private final Class<?> type;
    private final Field[] fields;
    private Constructor<?> constructor;
    private final Object[] blanks;

    NodeClass(Class<?> type, String... names) {
        this.type = type;
        fields = new Field[names.length];
        for (int at = 0; at < names.length; at++) {
            try {
                fields[at] = type.getDeclaredField(names[at]);
            } catch (NoSuchFieldException missing) {
                throw new IllegalArgumentException(type.getName() + " has no field " + names[at]);
            }
            fields[at].setAccessible(true);
        }

        for (Constructor<?> one : type.getDeclaredConstructors()) {
            if (constructor == null || one.getParameterCount() < constructor.getParameterCount()) {
                constructor = one;
            }
        }
        constructor.setAccessible(true);
        blanks = new Object[constructor.getParameterCount()];
        for (int at = 0; at < blanks.length; at++) {
            blanks[at] = Array.get(Array.newInstance(constructor.getParameterTypes()[at], 1), 0);
        }
    }

    Object make() {
        try {
            return constructor.newInstance(blanks);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("cannot make a " + type.getName(), failure);
        }
    }

    Object get(Object node, int field) {
        try {
            return fields[field].get(Invalid.unless(type, node, type.getName()));
        } catch (IllegalAccessException failure) {
            throw new IllegalStateException(failure);
        }
    }

    void set(Object node, int field, Object value) {
        try {
            fields[field].set(node, value);
        } catch (IllegalAccessException failure) {
            throw new IllegalStateException(failure);
        }
    }
}

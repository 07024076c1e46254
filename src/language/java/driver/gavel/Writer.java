package gavel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** An answer, or the frames that hold some. */
public final class Writer {
    private ByteBuffer bytes = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);

    private final List<Object> given;
    private Map<Object, Integer> origins;
    private Map<Object, Integer> numbers;
    /** The nodes that it has mentioned so far. */
    final List<Object> nodes = new ArrayList<>();

    /** {@code given} are the nodes of the input. */
    Writer(List<Object> given) {
        this.given = given;
    }

    /** The buffer, with room for so many more bytes. */
    ByteBuffer room(int count) {
        if (bytes.remaining() < count) {
            int capacity = Math.max(Math.addExact(bytes.position(), count), 2 * bytes.capacity());
            bytes = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(bytes.flip());
        }
        return bytes;
    }

    void length(int count) {
        room(4).putInt(count);
    }

    ByteBuffer written() {
        return ByteBuffer.wrap(bytes.array(), 0, bytes.position());
    }

    /** The number that a node had in the input, or 0. */
    int origin(Object node) {
        if (origins == null) {
            origins = new IdentityHashMap<>();
            for (Object one : given) {
                origins.put(one, origins.size() + 1);
            }
        }
        return origins.getOrDefault(node, 0);
    }

    /** The number of a node in this answer, which it is given now if it has none. */
    int number(Object node) {
        if (numbers == null) {
            numbers = new IdentityHashMap<>();
        }
        Integer known = numbers.putIfAbsent(node, nodes.size() + 1);
        if (known != null) {
            return known;
        }
        nodes.add(node);
        return nodes.size();
    }
}

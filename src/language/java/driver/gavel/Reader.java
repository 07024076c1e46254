package gavel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** One input, which is trusted to have the types asked for. */
public final class Reader {
    final ByteBuffer bytes;
    /** The nodes that it has mentioned so far. */
    final List<Object> nodes = new ArrayList<>();

    Reader(ByteBuffer input) {
        bytes = input.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    int length() {
        return bytes.getInt();
    }
}

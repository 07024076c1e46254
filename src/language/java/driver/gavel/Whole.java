package gavel;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** An integer. An unsigned one keeps its bits in a Java type of the same width, as on the site. */
public final class Whole implements Codec {
    static final Whole INT = new Whole(4, true, Integer.class);

    private final int size;
    private final boolean isSigned;
    private final Class<?> type;

    /** It takes {@code size} bytes on the wire, and is read as {@code type}. */
    public Whole(int size, boolean isSigned, Class<?> type) {
        this.size = size;
        this.isSigned = isSigned;
        this.type = type;
    }

    boolean isInt() {
        return size == 4 && isSigned;
    }

    @Override
    public Object read(Reader in) {
        if (type == BigInteger.class) {
            byte[] digits = new byte[size];
            for (int at = size - 1; at >= 0; at--) {
                digits[at] = in.bytes.get();
            }
            return isSigned ? new BigInteger(digits) : new BigInteger(1, digits);
        }

        long bits = 0;
        for (int at = 0; at < size; at++) {
            bits |= (in.bytes.get() & 0xffL) << 8 * at;
        }
        long value = narrowed(bits);
        if (type == Integer.class) {
            return (int) value;
        }
        if (type == Long.class) {
            return value;
        }
        return type == Short.class ? (Object) (short) value : (Object) (byte) value;
    }

    /** What the lowest bytes of a number stand for. */
    private long narrowed(long value) {
        int spare = 64 - 8 * size;
        return isSigned ? value << spare >> spare : value << spare >>> spare;
    }

    @Override
    public void write(Object value, Writer out) {
        Number number = Invalid.unless(Number.class, value, "an integer");
        if (number instanceof BigInteger || size > 8) {
            writeBig(number instanceof BigInteger ? (BigInteger) number : BigInteger.valueOf(number.longValue()), out);
            return;
        }

        long own = number.longValue();
        int ownSize = ownSize(number);
        boolean fits = narrowed(own) == own && (isSigned || own >= 0);
        if (!fits && ownSize != size) {
            throw tooLarge(number);
        }
        ByteBuffer bytes = out.room(size);
        for (int at = 0; at < size; at++) {
            bytes.put((byte) (own >> 8 * at));
        }
    }

    private static int ownSize(Number number) {
        if (number instanceof Integer) {
            return 4;
        }
        if (number instanceof Byte) {
            return 1;
        }
        if (number instanceof Short) {
            return 2;
        }
        Invalid.unless(Long.class, number, "an integer");
        return 8;
    }

    private void writeBig(BigInteger number, Writer out) {
        if (number.bitLength() > 8 * size - (isSigned ? 1 : 0) || !isSigned && number.signum() < 0) {
            throw tooLarge(number);
        }
        for (int at = 0; at < size; at++) {
            out.room(1).put(number.shiftRight(8 * at).byteValue());
        }
    }

    private Invalid tooLarge(Number number) {
        String name = (isSigned ? "i" : "u") + 8 * size;
        return new Invalid("returned the int " + number + " where an int that fits " + name + " is due");
    }
}

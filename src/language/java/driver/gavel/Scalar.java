package gavel;

import java.nio.charset.StandardCharsets;

/** The types that hold one thing, but for integers. */
public enum Scalar implements Codec {
    NOTHING,
    BOOLEAN,
    FLOAT,
    DOUBLE,
    CHARACTER,
    STRING;

    @Override
    public Object read(Reader in) {
        switch (this) {
            case BOOLEAN:
                return in.bytes.get() != 0;
            case FLOAT:
                return (float) in.bytes.getDouble();
            case DOUBLE:
                return in.bytes.getDouble();
            case CHARACTER:
                return readCharacter(in);
            case STRING:
                byte[] text = new byte[in.length()];
                in.bytes.get(text);
                return new String(text, StandardCharsets.UTF_8);
            default:
                return null;
        }
    }

    static char readCharacter(Reader in) {
        int code = in.bytes.getInt();
        if (code > Character.MAX_VALUE) {
            throw new IllegalArgumentException("the input has a character that a Java char cannot hold");
        }
        return (char) code;
    }

    @Override
    public void write(Object value, Writer out) {
        switch (this) {
            case BOOLEAN:
                out.room(1).put((byte) (Invalid.unless(Boolean.class, value, "a boolean") ? 1 : 0));
                break;
            case FLOAT:
            case DOUBLE:
                out.room(8).putDouble(Invalid.unless(Number.class, value, "a double").doubleValue());
                break;
            case CHARACTER:
                out.length(Invalid.unless(Character.class, value, "a char"));
                break;
            case STRING:
                byte[] text = Invalid.unless(String.class, value, "a String").getBytes(StandardCharsets.UTF_8);
                out.length(text.length);
                out.room(text.length).put(text);
                break;
            default:
                break;
        }
    }
}

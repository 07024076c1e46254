package gavel;

/** One type of a signature, to and from the wire. */
public interface Codec {
    Object read(Reader in);

    /** Throws {@link Invalid} if the value is not of this type. */
    void write(Object value, Writer out);
}

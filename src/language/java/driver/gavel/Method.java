package gavel;

/** A function, a constructor or a method of a solution. */
public final class Method {
    final String name;
    final Codec result;
    final Codec[] params;

    public Method(String name, Codec result, Codec[] params) {
        this.name = name;
        this.result = result;
        this.params = params;
    }
}

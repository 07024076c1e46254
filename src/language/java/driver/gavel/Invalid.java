package gavel;

/** Why a result is no value of the problem's type. */
final class Invalid extends RuntimeException {
    private static final long serialVersionUID = 1;

    Invalid(String reason) {
        super(reason, null, false, false);
    }

    /** The value as {@code type}, or else a complaint that says what is {@code due}. */
    static <T> T unless(Class<T> type, Object value, String due) {
        if (!type.isInstance(value)) {
            String what = value == null ? "null" : "a " + value.getClass().getSimpleName();
            throw new Invalid("returned " + what + " where " + due + " is due");
        }
        return type.cast(value);
    }
}

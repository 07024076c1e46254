package gavel;

/** Says what a solution threw and where, without the frames that are gavel's. */
final class Crashes {
    private static final int MOST_FRAMES = 8;
    private static final int MOST_CAUSES = 4;

    private Crashes() {}

    /** The file that was compiled as {@code copy} is called {@code path}. */
    static String describe(Throwable thrown, String copy, String path) {
        StringBuilder text = new StringBuilder();
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
            text.append(depth == 0 ? "" : "Caused by: ").append(cause);
            text.append(cause instanceof StackOverflowError ? ": the stack has reached the memory limit\n" : "\n");

            int shown = 0;
            for (StackTraceElement frame : cause.getStackTrace()) {
                if (frame.getModuleName() == null && !isOurs(frame.getClassName()) && shown++ < MOST_FRAMES) {
                    String file = path != null && copy.equals(frame.getFileName()) ? path : frame.getFileName();
                    text.append("    at ").append(frame.getClassName()).append('.').append(frame.getMethodName());
                    text.append('(').append(file).append(':').append(frame.getLineNumber()).append(")\n");
                }
            }
        }
        return text.toString();
    }

    private static boolean isOurs(String className) {
        return className.startsWith("gavel.") || className.equals("GavelEntry");
    }
}

package gavel;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Runs a class on a large stack. The arguments are the size of that, the class, and the program's own.
 * With no class it does nothing, which shows what it takes to start.
 *
 * <p>For a debugger, the one further argument is a file with the input, and the class may be a function's entry.
 */
public final class Launcher implements Runnable, Thread.UncaughtExceptionHandler {
    /** It stays open for as long as the program reads its descriptor. */
    private static FileInputStream input;

    private final String[] arguments;

    private Launcher(String[] arguments) {
        this.arguments = arguments;
    }

    public static void main(String[] arguments) {
        Launcher launcher = new Launcher(arguments);
        Thread.setDefaultUncaughtExceptionHandler(launcher);
        new Thread(null, launcher, "main", Long.parseLong(arguments[0])).start();
    }

    @Override
    public void run() {
        try {
            if (arguments.length > 1) {
                start(Arrays.copyOfRange(arguments, 2, arguments.length));
            }
        } catch (InvocationTargetException wrapper) {
            uncaughtException(Thread.currentThread(), wrapper.getCause());
        } catch (Throwable thrown) {
            uncaughtException(Thread.currentThread(), thrown);
        }
    }

    private void start(String[] own) throws Throwable {
        String[] passed = own;
        if (Boolean.getBoolean("gavel.debugging") && own.length > 0) {
            input = new FileInputStream(own[0]);
            Descriptors.redirect(FileDescriptor.in, input.getFD());
            passed = new String[0];
        }

        Class<?> type = Class.forName(arguments[1]);
        if (Entry.class.isAssignableFrom(type)) {
            Entry entry = Entry.of(type);
            entry.call(entry.read(ByteBuffer.wrap(System.in.readAllBytes())));
            return;
        }

        java.lang.reflect.Method main = mainOf(type);
        main.setAccessible(true);
        main.invoke(null, (Object) passed);
    }

    /** It may be inherited, and from Java 25 on it need not be public. */
    private static java.lang.reflect.Method mainOf(Class<?> type) throws NoSuchMethodException {
        try {
            return type.getMethod("main", String[].class);
        } catch (NoSuchMethodException notPublic) {
            return type.getDeclaredMethod("main", String[].class);
        }
    }

    /** A solution often works in a thread of its own, for the stack, so a crash in any ends it. */
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        System.err.print("Exception in thread \"" + thread.getName() + "\" " + Crashes.describe(thrown, "", null));
        System.out.flush();
        Runtime.getRuntime().halt(1);
    }
}

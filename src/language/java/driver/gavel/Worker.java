package gavel;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Serves a variant by the protocol of src/runtime/protocol.rs, in this one process. The arguments are the size
 * of the stack, the folder of the variant's classes, the name that it was compiled under, and its path.
 */
public final class Worker implements Runnable {
    private static final int ANSWER = 0, ANSWER_AND_STAY = 1, TIME = 2, HEAP = 5;
    private static final int ENDED = 0, STAYED = 1, READY = 2;
    private static final byte VALUE = 0, INVALID = 1, CRASH = 2, FIGURES = 3;
    private static final int FORK_HERE = -1;
    private static final long UNKNOWN = -1;
    private static final long FLUSH_NANOS = 500_000;

    /** What reaches state outside of a variant's own classes. One that mentions any gets a JVM for each case. */
    private static final String[] SHARED_STATE = {
        "java/lang/Thread", "java/lang/Process", "getRuntime", "java/lang/reflect/", "java/io/FileDescriptor",
        "java/util/Timer", "java/util/logging/", "java/util/prefs/", "java/net/", "javax/", "sun/", "Executor",
        "ForkJoin", "CompletableFuture", "setPropert", "getProperties", "clearProperty", "setDefault",
        "setSecurityManager", "ClassLoader",
    };

    private final String[] arguments;
    private final Map<String, byte[]> classes;
    private final boolean isProbing = Boolean.getBoolean("gavel.probing");
    private final FileInputStream requests = new FileInputStream(Descriptors.inherited(3));
    private final FileOutputStream statuses = new FileOutputStream(Descriptors.inherited(3));
    private final FileChannel inputs = new FileInputStream(Descriptors.inherited(4)).getChannel();
    private final FileOutputStream answers = new FileOutputStream(Descriptors.inherited(5));
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);

    /** It lasts from one request to the next only for those that share a process, or are timed. */
    private Entry kept;

    private Writer frames = new Writer(List.of());

    private Worker(String[] arguments) throws IOException, ReflectiveOperationException {
        this.arguments = arguments;
        classes = VariantLoader.readClasses(new File(arguments[1]), "");
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        new Thread(null, new Worker(arguments), "main", Long.parseLong(arguments[0])).start();
    }

    @Override
    public void run() {
        try {
            serve();
        } catch (IOException hungUp) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void serve() throws IOException {
        boolean reachesSharedState = VariantLoader.mentions(classes, SHARED_STATE);
        if (VariantLoader.mentions(classes, "LambdaMetafactory", "java/util/stream/", "java/util/Comparator")) {
            startLambdas();
        }
        readInputs(0);
        report(READY, ProcessHandle.current().pid(), 0);

        byte[] packet = new byte[32];
        while (requests.read(packet) == packet.length) {
            ByteBuffer request = ByteBuffer.wrap(packet).order(ByteOrder.LITTLE_ENDIAN);
            int task = (int) request.getLong(0);
            boolean isClean = !reachesSharedState || task != ANSWER;
            long heapBefore = heapInUse();

            try {
                handle(task, (int) request.getLong(8), (int) request.getLong(16), (int) request.getLong(24));
            } catch (Throwable thrown) {
                kept = null;
                isClean &= !(thrown instanceof VirtualMachineError);
                Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
                pushText(CRASH, Crashes.describe(cause, arguments[2], arguments[3]));
            }

            System.out.flush();
            System.err.flush();
            flush();
            long grown = heapInUse() - heapBefore;
            report(isClean ? STAYED : ENDED, 0, Math.max(grown, 0) >> 10);
        }
        Runtime.getRuntime().halt(0);
    }

    /** The first lambda in a JVM takes tens of milliseconds, which are the runtime's and no solution's. */
    private static void startLambdas() {
        Integer[] numbers = {2, 1};
        Arrays.sort(numbers, Comparator.comparingInt(number -> number + numbers.length));
        Arrays.stream(numbers).mapToInt(Integer::intValue).sum();
    }

    private static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private void report(int status, long argument, long peakKib) throws IOException {
        ByteBuffer packet = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
        statuses.write(packet.putLong(status).putLong(argument).putLong(0).putLong(peakKib).array());
    }

    /** A few pages at a time, since a channel copies through a buffer as large as what it is asked for. */
    private ByteBuffer readInputs(int size) throws IOException {
        ByteBuffer body = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        do {
            body.limit(Math.min(size, body.position() + (1 << 16)));
            inputs.read(body, body.position());
        } while (body.position() < size);
        return body.flip();
    }

    private void handle(int task, int count, int size, int argument) throws Throwable {
        if (kept == null || task == ANSWER || isProbing) {
            System.setIn(InputStream.nullInputStream());
            System.setOut(new Prints(out));
            System.setErr(new Prints(err));
        }
        boolean isKept = task != ANSWER && !isProbing;
        Entry entry = isKept && kept != null ? kept : Entry.of(new VariantLoader(classes).loadClass("GavelEntry"));
        kept = isKept ? entry : kept;

        ByteBuffer body = readInputs(size);
        ByteBuffer[] given = new ByteBuffer[count];
        for (int at = 0; at < count; at++) {
            int length = body.getInt();
            given[at] = body.slice().limit(length);
            body.position(body.position() + length);
        }

        if (task == ANSWER || task == ANSWER_AND_STAY) {
            // The encoded input is not to count as the solution's memory.
            body = null;
            answerEach(entry, given, argument == 1);
        } else if (task == HEAP) {
            for (int at = 0; at < count; at++) {
                pushFigures(UNKNOWN, UNKNOWN);
            }
        } else {
            time(entry, given, body, argument, task == TIME);
        }
    }

    private void answerEach(Entry entry, ByteBuffer[] given, boolean isImmediate) throws Throwable {
        long flushed = System.nanoTime();
        for (int at = 0; at < given.length; at++) {
            Entry.Case one = entry.read(given[at]);
            given[at] = null;
            try {
                push(VALUE, entry.write(one, entry.call(one)).written());
            } catch (Invalid reason) {
                pushText(INVALID, reason.getMessage());
            }

            if (isImmediate || System.nanoTime() - flushed > FLUSH_NANOS) {
                flush();
                flushed = System.nanoTime();
            }
        }
    }

    private void time(Entry entry, ByteBuffer[] given, ByteBuffer order, int batch, boolean calls) throws Throwable {
        Entry.Case[] cases = new Entry.Case[batch];
        Object[] results = new Object[batch];
        while (order.hasRemaining()) {
            if (order.getInt(order.position()) == FORK_HERE) {
                order.getInt();
                pushFigures(0, 0);
                continue;
            }

            for (int at = 0; at < batch; at++) {
                cases[at] = entry.read(given[order.getInt()]);
            }
            pushFigures(timeBatch(entry, cases, results, calls), 0);
        }
    }

    private static long timeBatch(Entry entry, Entry.Case[] cases, Object[] results, boolean calls) throws Throwable {
        long start = System.nanoTime();
        for (int at = 0; at < cases.length; at++) {
            results[at] = calls ? entry.call(cases[at]) : cases[at];
        }
        return System.nanoTime() - start;
    }

    private void push(byte tag, ByteBuffer body) {
        frames.room(5 + body.remaining()).put(tag).putInt(body.remaining()).put(body);
    }

    private void pushText(byte tag, String text) {
        push(tag, ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
    }

    private void pushFigures(long first, long second) {
        frames.room(21).put(FIGURES).putInt(16).putLong(first).putLong(second);
    }

    private void flush() throws IOException {
        ByteBuffer written = frames.written();
        answers.write(written.array(), 0, written.limit());
        frames = new Writer(List.of());
    }

    /** A standard stream that one case cannot close for the next. */
    private static final class Prints extends PrintStream {
        Prints(FileOutputStream stream) {
            super(stream, true, StandardCharsets.UTF_8);
        }

        @Override
        public void close() {
            flush();
        }
    }
}

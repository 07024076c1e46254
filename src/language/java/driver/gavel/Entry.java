package gavel;

import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Calls a solution on one input. src/model/harness/plan.rs says what each routine is to do. */
public abstract class Entry {
    public enum Routine {
        CALL,
        PREFIX,
        CALLS,
        ROUND_TRIP,
        ITERATE
    }

    protected Routine routine;
    /** The input whose prefix counts, or 1 for a round trip within one object. */
    protected int detail;

    protected Method[] methods;
    protected Codec[] inputs;
    protected Codec result;
    protected int[] sentBack;

    /** One input, read. For a list of calls, each of its values is one call's arguments. */
    static final class Case {
        Object[] values;
        int[] calls;
        List<Object> nodes;
    }

    static Entry of(Class<?> glue) throws ReflectiveOperationException {
        Constructor<?> constructor = glue.getDeclaredConstructor();
        constructor.setAccessible(true);
        return (Entry) constructor.newInstance();
    }

    /** Calls a method of {@code target}, or for number 0 the function or the constructor. */
    protected abstract Object invoke(int method, Object target, Object[] given) throws Throwable;

    /** Gives the hidden functions their secrets. */
    protected void hide(Object[] values) {}

    /** How often those were called, or -1 if there are none. */
    protected int hiddenCalls() {
        return -1;
    }

    final Case read(ByteBuffer input) {
        Reader in = new Reader(input);
        Case one = new Case();
        one.nodes = in.nodes;
        if (routine != Routine.CALLS) {
            one.values = readAll(inputs, in);
            return one;
        }

        one.calls = new int[in.length()];
        one.values = new Object[one.calls.length];
        for (int at = 0; at < one.calls.length; at++) {
            one.calls[at] = in.length();
            one.values[at] = readAll(methods[one.calls[at]].params, in);
        }
        return one;
    }

    private static Object[] readAll(Codec[] codecs, Reader in) {
        Object[] values = new Object[codecs.length];
        for (int at = 0; at < codecs.length; at++) {
            values[at] = codecs[at].read(in);
        }
        return values;
    }

    final Object call(Case one) throws Throwable {
        hide(one.values);
        if (routine == Routine.CALL || routine == Routine.PREFIX) {
            return invoke(0, null, one.values);
        }
        if (routine == Routine.CALLS) {
            return callEach(one);
        }

        Object target = invoke(0, null, one.values);
        if (routine == Routine.ROUND_TRIP) {
            Object[] code = {invoke(1, target, one.values)};
            return invoke(2, detail == 1 ? target : invoke(0, null, code), code);
        }

        List<Object> items = new ArrayList<>();
        while ((Boolean) invoke(2, target, null)) {
            items.add(invoke(1, target, null));
        }
        return items;
    }

    private Writer callEach(Case one) throws Throwable {
        Object target = invoke(0, null, (Object[]) one.values[0]);
        Writer out = new Writer(one.nodes);
        out.length(one.calls.length);
        out.length(0);

        for (int at = 1; at < one.calls.length; at++) {
            Method method = methods[one.calls[at]];
            Object returned = invoke(one.calls[at], target, (Object[]) one.values[at]);
            out.length(one.calls[at]);
            try {
                // At once, since a later call may change a list that this one returned.
                method.result.write(returned, out);
            } catch (Invalid reason) {
                throw new Invalid("call " + (at + 1) + ", " + method.name + ", " + reason.getMessage());
            }
        }
        return out;
    }

    final Writer write(Case one, Object returned) {
        if (routine == Routine.CALLS) {
            return (Writer) returned;
        }

        Writer out = new Writer(one.nodes);
        if (routine == Routine.PREFIX) {
            long k = Invalid.unless(Number.class, returned, "an integer").longValue();
            int length = Sequence.size(one.values[detail]);
            if (k < 0 || k > length) {
                throw new Invalid("returned k = " + k + " for a list of length " + length);
            }
            ((Sequence) inputs[detail]).writeFirst(one.values[detail], (int) k, out);
            return out;
        }

        result.write(returned, out);
        for (int at : sentBack) {
            inputs[at].write(one.values[at], out);
        }
        if (hiddenCalls() >= 0) {
            out.length(hiddenCalls());
        }
        return out;
    }
}

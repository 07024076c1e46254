package gavel;

import java.io.FileDescriptor;
import java.lang.reflect.Field;

/** File descriptors by their numbers, which Java does not otherwise allow. */
final class Descriptors {
    private Descriptors() {}

    private static Field number() throws ReflectiveOperationException {
        Field field = FileDescriptor.class.getDeclaredField("fd");
        field.setAccessible(true);
        return field;
    }

    static FileDescriptor inherited(int number) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        number().setInt(descriptor, number);
        return descriptor;
    }

    static void redirect(FileDescriptor descriptor, FileDescriptor to) throws ReflectiveOperationException {
        number().setInt(descriptor, number().getInt(to));
    }
}

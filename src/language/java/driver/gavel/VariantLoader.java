package gavel;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Loads a variant's classes anew, and so gives them static fields that no case has touched. */
final class VariantLoader extends ClassLoader {
    /** The variant's class files, by the names of their classes. */
    private final Map<String, byte[]> classes;

    VariantLoader(Map<String, byte[]> classes) {
        super(VariantLoader.class.getClassLoader());
        this.classes = classes;
    }

    static Map<String, byte[]> readClasses(File folder, String prefix) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                classes.putAll(readClasses(file, name + "."));
            } else if (name.endsWith(".class")) {
                try (FileInputStream stream = new FileInputStream(file)) {
                    classes.put(name.substring(0, name.lastIndexOf('.')), stream.readAllBytes());
                }
            }
        }
        return classes;
    }

    /** Whether any class refers to something with one of these in its name. */
    static boolean mentions(Map<String, byte[]> classes, String... names) {
        for (byte[] bytes : classes.values()) {
            String text = new String(bytes, StandardCharsets.ISO_8859_1);
            for (String name : names) {
                if (text.contains(name)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }

        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}

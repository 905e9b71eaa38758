package dev.colonnade.core.type;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Finds the bytes that the JVM made a class from. The JVM keeps neither them nor the time at which it read them, so a
 * file counts only if {@link FileHistory} shows that it cannot have changed since. A loader that defines classes from
 * memory is taken at its word. Nothing is cached, so no class or loader is kept alive.
 */
public final class ClassFiles {
    private static final String HAND_OUT =
            "define the class from memory, and return the same bytes from the loader's getResourceAsStream";

    private ClassFiles() {}

    /**
     * Returns the class file that a class was loaded from.
     *
     * @throws IOException with a reason and a remedy, worded to follow "needs the code of X, but "
     */
    public static byte[] of(Class<?> type) throws IOException {
        if (type.isHidden() || type.isArray() || type.isPrimitive()) {
            throw new IOException("the JVM made that class without a class file; use a lambda or an ordinary class");
        }
        String name = type.getName().replace('.', '/').concat(".class");
        ClassLoader loader = type.getClassLoader();
        CodeSource source = type.getProtectionDomain().getCodeSource();
        URL location = source == null ? null : source.getLocation();
        if (loader == null || (location != null && location.getProtocol().equals("jrt"))) {
            return handedOut(type, name);
        }
        byte[] bytes;
        try {
            if ("jdk.compiler".equals(loader.getClass().getModule().getName())) {
                // The source launcher compiles into memory, and names the source file as the location.
                bytes = handedOut(type, name);
            } else {
                bytes = location == null ? fromLoader(type, loader, name) : fromLocation(type, location, name);
            }
        } catch (NoSuchFileException e) {
            throw new IOException(e.getFile() + " is gone; keep it in place while the program runs", e);
        }
        if (!declaresSameMembers(type, bytes)) {
            throw new IOException("its class file declares other members than the loaded class; restart the program,"
                    + " without any agent or class loader that rewrites the class");
        }
        return bytes;
    }

    private static byte[] fromLocation(Class<?> type, URL location, String name) throws IOException {
        Path path = localFile(location);
        if (!location.getProtocol().equals("file")) {
            // A folder or a jar inside a jar, which only the location's own handler can open.
            @SuppressWarnings("deprecation") // URL.of cannot inherit a handler.
            URLConnection connection = new URL(location, name).openConnection();
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                return unchanged(path, in.readAllBytes());
            }
        }
        if (Files.isDirectory(path)) {
            Path file = path.resolve(name);
            return unchanged(file, Files.readAllBytes(file));
        }
        return fromJar(type, path, name);
    }

    private static byte[] fromJar(Class<?> type, Path path, String name) throws IOException {
        boolean old = FileHistory.predatesJvm(path);
        List<Path> held = old || !keepsJarOpen(type, name) ? List.of() : FileHistory.descriptors(path);
        if (!old && held.size() != 1) {
            throw mayHaveChanged(path);
        }
        try (JarFile jar = new JarFile(path.toFile(), false, JarFile.OPEN_READ, JarFile.runtimeVersion())) {
            JarEntry entry = jar.getJarEntry(name);
            if (entry == null) {
                throw new IOException(path + " does not hold its class file; " + HAND_OUT);
            }
            byte[] bytes = jar.getInputStream(entry).readAllBytes();
            // JarFiles share a descriptor only if they opened the same file with the same modification time. So if
            // this one needed none of its own, the loader opened the jar as it is now.
            if (old ? FileHistory.predatesJvm(path) : held.equals(FileHistory.descriptors(path))) {
                return bytes;
            }
            throw mayHaveChanged(path);
        }
    }

    private static boolean keepsJarOpen(Class<?> type, String name) {
        ClassLoader loader = type.getClassLoader();
        // A URLClassLoader finds nothing once it is closed. The JDK's other loaders cannot be closed.
        return loader instanceof URLClassLoader closeable
                ? closeable.findResource(name) != null
                : loader.getClass().getModule().equals(Object.class.getModule());
    }

    /** Asks a loader that has not said where the class came from. */
    private static byte[] fromLoader(Class<?> type, ClassLoader loader, String name) throws IOException {
        ClassLoader parent = loader.getParent();
        URL inherited = parent == null ? null : parent.getResource(name);
        URL own = loader.getResource(name);
        if (own != null && (inherited == null || !own.toString().equals(inherited.toString()))) {
            if (Set.of("file", "jar", "http", "https", "ftp").contains(own.getProtocol())) {
                Path file = localFile(own);
                return unchanged(file, handedOut(type, name));
            }
        }
        byte[] bytes = handedOut(type, name);
        try (InputStream in = parent == null ? null : parent.getResourceAsStream(name)) {
            if (in != null && Arrays.equals(bytes, in.readAllBytes())) {
                throw new IOException("its class loader hands out its parent's class file, which may be another"
                        + " version; give defineClass the class's code source, or " + HAND_OUT);
            }
        }
        return bytes;
    }

    private static byte[] handedOut(Class<?> type, String name) throws IOException {
        try (InputStream in = type.getResourceAsStream("/".concat(name))) {
            if (in == null) {
                throw new IOException("its class loader does not hand out class files; return the bytes that it"
                        + " defined from its getResourceAsStream");
            }
            return in.readAllBytes();
        }
    }

    /** Returns the file that a URL names, or the outermost archive that it points into. */
    private static Path localFile(URL url) throws IOException {
        String text = url.toString();
        if (text.startsWith("jar:")) {
            // Spring Boot writes jar:nested:/app.jar/!lib/game.jar!/ for jar:file:/app.jar!/lib/game.jar!/.
            int end = text.indexOf(text.startsWith("jar:nested:") ? "/!" : "!/");
            text = text.substring("jar:".length(), end < 0 ? text.length() : end)
                    .replaceFirst("^nested:", "file:");
        }
        if (text.startsWith("file:")) {
            try {
                return Path.of(asUri(text));
            } catch (URISyntaxException | IllegalArgumentException _) {
                // It names another machine's file.
            }
        }
        throw new IOException(
                "it came from " + url + ", where a change cannot be seen; load it from a local file, or " + HAND_OUT);
    }

    private static URI asUri(String fileUrl) throws URISyntaxException {
        int fragment = fileUrl.indexOf('#');
        String text = fragment < 0 ? fileUrl : fileUrl.substring(0, fragment);
        try {
            return new URI(text);
        } catch (URISyntaxException _) {
            // File.toURL does not escape spaces.
            return new URI("file", text.substring("file:".length()), null);
        }
    }

    /** Takes the bytes as an argument so that the file is examined after it was read. */
    private static byte[] unchanged(Path file, byte[] bytes) throws IOException {
        if (!FileHistory.predatesJvm(file)) {
            throw mayHaveChanged(file);
        }
        return bytes;
    }

    private static IOException mayHaveChanged(Path file) {
        return new IOException(file + " was written or moved after the JVM started, so it may not be what was loaded;"
                + " restart the program, or " + HAND_OUT);
    }

    private static boolean declaresSameMembers(Class<?> type, byte[] bytes) throws IOException {
        Set<List<String>> unmatched = new HashSet<>();
        try {
            ClassModel file = ClassFile.of().parse(bytes);
            if (!file.thisClass().asInternalName().equals(type.getName().replace('.', '/'))) {
                return false;
            }
            for (FieldModel field : file.fields()) {
                unmatched.add(List.of(
                        field.fieldName().stringValue(), field.fieldType().stringValue()));
            }
            for (MethodModel method : file.methods()) {
                unmatched.add(List.of(
                        method.methodName().stringValue(), method.methodType().stringValue()));
            }
        } catch (IllegalArgumentException e) {
            throw new IOException("its class file cannot be parsed (" + e.getMessage() + "); rebuild it", e);
        }
        unmatched.remove(List.of("<clinit>", "()V"));
        try {
            // Coverage agents add synthetic members, which change no result.
            boolean same = true;
            for (Field field : type.getDeclaredFields()) {
                same &= unmatched.remove(
                                List.of(field.getName(), field.getType().descriptorString()))
                        || field.isSynthetic();
            }
            for (Method method : type.getDeclaredMethods()) {
                same &= unmatched.remove(member(method.getName(), method.getReturnType(), method.getParameterTypes()))
                        || method.isSynthetic();
            }
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                same &= unmatched.remove(member("<init>", void.class, constructor.getParameterTypes()))
                        || constructor.isSynthetic();
            }
            return same && unmatched.isEmpty();
        } catch (LinkageError _) {
            // A member names a class that is absent, as with an optional dependency. That is no sign of a change.
            return true;
        }
    }

    private static List<String> member(String name, Class<?> result, Class<?>[] parameters) {
        return List.of(name, MethodType.methodType(result, parameters).toMethodDescriptorString());
    }
}

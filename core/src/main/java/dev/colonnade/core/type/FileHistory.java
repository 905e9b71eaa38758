package dev.colonnade.core.type;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What the operating system can tell of whether a file is still the one that a class loader read. */
final class FileHistory {
    /** Quick to find, but early: by up to a second on Linux, and by a whole script that ends in {@code exec java}. */
    private static final long PROCESS_START =
            ProcessHandle.current().info().startInstant().orElse(Instant.EPOCH).toEpochMilli();

    private FileHistory() {}

    /** Returns whether a path has led to the same content since before the JVM could load a program's class. */
    static boolean predatesJvm(Path file) throws IOException {
        Path real = file.toRealPath();
        long changed = lastChange(real);
        if (!real.equals(file)) {
            changed = Math.max(changed, lastChange(file.toAbsolutePath()));
        }
        return changed < PROCESS_START
                || (ModuleLayer.boot().findModule("java.management").isPresent()
                        && changed < ManagementFactory.getRuntimeMXBean().getStartTime());
    }

    /**
     * Returns this process's descriptors of a file, and of its earlier versions that were deleted, moved or given a
     * suffix. The list is empty if none is of the file itself, or if the system does not tell, as only Linux does.
     */
    static List<Path> descriptors(Path file) throws IOException {
        Path all = Path.of("/proc/self/fd");
        if (!Files.isDirectory(all)) {
            return List.of();
        }
        Path real = file.toRealPath();
        String name = "/" + real.getFileName();
        List<Path> found = new ArrayList<>();
        boolean current = false;
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(all)) {
            for (Path descriptor : descriptors) {
                try {
                    Path target = Files.readSymbolicLink(descriptor);
                    if (target.toString().contains(name)) {
                        found.add(descriptor);
                        current |= target.equals(real);
                    }
                } catch (IOException _) {
                    // Another thread has closed it.
                }
            }
        }
        return current ? found : List.of();
    }

    /** Returns when a file was last written, or it or a folder or link on the way to it was put in place. */
    private static long lastChange(Path file) throws IOException {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            BasicFileAttributes times = Files.readAttributes(file, BasicFileAttributes.class);
            return Math.max(
                    times.lastModifiedTime().toMillis(), times.creationTime().toMillis());
        }
        long last = 0;
        for (Path step = file; step.getParent() != null; step = step.getParent()) {
            // Copying and unpacking can keep the modification time, but not this one.
            var times =
                    Files.readAttributes(step, "unix:ctime,lastModifiedTime,isDirectory", LinkOption.NOFOLLOW_LINKS);
            if (times.get("ctime") instanceof FileTime changed) {
                // A new entry sets both of a folder's times. Moving the folder sets only one.
                boolean onlyEntries =
                        Boolean.TRUE.equals(times.get("isDirectory")) && changed.equals(times.get("lastModifiedTime"));
                last = onlyEntries ? last : Math.max(last, changed.toMillis());
            }
        }
        return last;
    }
}

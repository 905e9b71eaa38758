package dev.colonnade.data.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Clears up scratch folders. */
public final class Folders {
    private Folders() {}

    /** Deletes a folder with all in it, as far as it may. What is left is no reason for the work to fail. */
    public static void delete(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException | UncheckedIOException _) {
            // It is gone already, or another process holds a file open.
        }
    }
}

package dev.colonnade.core.snapshot.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** A snapshot in a file. */
public final class FileMedium extends Medium {
    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    private static final Set<PosixFilePermission> WRITING = PosixFilePermissions.fromString("-w--w--w-");

    private final Path file;

    public FileMedium(Path file) {
        super("The file " + Objects.requireNonNull(file, "file"));
        this.file = file;
    }

    /** Writes a neighbour, syncs it and renames it over the file, so that a crash leaves the old one or the new. */
    public void replace(Consumer<WritableByteChannel> writer) {
        var _ = despiteInterrupt(() -> replaceNow(writer));
    }

    private Path replaceNow(Consumer<WritableByteChannel> writer) {
        try {
            Path target = followLinks();
            if (Files.exists(target)) {
                checkReplaceable(target);
            }
            TemporaryFile.clearAbandoned(folderOf(target));
            try (TemporaryFile temporary = TemporaryFile.beside(target)) {
                writer.accept(temporary.channel());
                temporary.channel().force(true);
                // Some systems cannot sync a folder at all. Only where one can is a failure after the rename an error.
                boolean syncsFolders = canSync(folderOf(target));
                temporary.rename();
                if (syncsFolders) {
                    syncRename(target);
                }
            }
            return target;
        } catch (IOException e) {
            throw Format.failed("save to " + file, e);
        }
    }

    /** Unlike {@code toRealPath}, this also follows a link whose target does not exist yet. */
    private Path followLinks() throws IOException {
        Path target = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(file.toString(), null, "too many levels of symbolic links");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** A rename asks only the folder for permission, and the superuser may write anything, so both are checked here. */
    private static void checkReplaceable(Path target) throws IOException {
        if (!Files.isRegularFile(target)) {
            throw new FileSystemException(target.toString(), null, "not a regular file");
        }
        PosixFileAttributeView posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (!Files.isWritable(target)
                || (posix != null && Collections.disjoint(posix.readAttributes().permissions(), WRITING))) {
            throw new AccessDeniedException(target.toString(), null, "the file is read-only");
        }
    }

    private static Path folderOf(Path target) {
        return Objects.requireNonNull(target.getParent());
    }

    private static boolean canSync(Path folder) {
        try {
            sync(folder);
            return true;
        } catch (IOException | UnsupportedOperationException _) {
            return false;
        }
    }

    private static void syncRename(Path target) {
        try {
            sync(folderOf(target));
        } catch (IOException e) {
            throw Format.failed("sync the folder of " + target + ", which is saved but may not survive a power cut", e);
        }
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }

    @Override
    ReadableByteChannel open() throws IOException {
        return Files.newByteChannel(file);
    }
}

package dev.colonnade.data.write;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file that is replaced whole or not at all, and keeps who may read it. A link to it is followed. */
public final class Destination {
    /** Writes a draft. */
    public interface Writer {
        void write(Path draft) throws IOException, SQLException;
    }

    private final Path file;
    private final @Nullable PosixFileAttributes access;

    private Destination(Path file, @Nullable PosixFileAttributes access) {
        this.file = file;
        this.access = access;
    }

    /** Refuses a folder and a read-only file. */
    public static Destination of(Path file) {
        if (Files.isDirectory(file)) {
            throw CoreError.IO_FAILED.because(file + " is a folder.", "Name a file.");
        }
        return ofFileOrFolder(file);
    }

    /** As {@link #of}, for a caller that has made sure that a folder there may be deleted. */
    public static Destination ofFileOrFolder(Path file) {
        try {
            if (!Files.exists(file)) {
                Path target = Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file;
                if (!Files.isDirectory(
                        Objects.requireNonNull(target.toAbsolutePath().getParent()))) {
                    throw CoreError.IO_FAILED.because("The folder of " + file + " does not exist.", "Create it first.");
                }
                return new Destination(target.toAbsolutePath(), null);
            }
            if (!Files.isWritable(file) || !(Files.isRegularFile(file) || Files.isDirectory(file))) {
                throw CoreError.IO_FAILED.because(file + " is read-only, or no ordinary file.", "Name another.");
            }
            var view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            return new Destination(file.toRealPath(), view == null ? null : view.readAttributes());
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    public static ColonnadeException failure(Path file, Exception cause) {
        return CoreError.IO_FAILED.because(
                "Cannot write " + file + ": " + (cause instanceof SQLException sql ? Database.reason(sql) : cause),
                "Check the folder's permissions and its free space.",
                cause);
    }

    public Path path() {
        return file;
    }

    /** Replaces the file by an empty folder, which is private if there was a file whose readers may have been chosen. */
    public void replaceByFolder() {
        replace(draft -> {
            Files.createDirectory(draft);
            if (access != null) {
                Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwx------"));
            }
        });
    }

    /** Has a draft written in a private folder beside the file, and renames it. */
    public void replace(Writer writer) {
        try {
            Path scratch = Files.createTempDirectory(file.getParent(), ".colonnade-draft-");
            Path draft = scratch.resolve("draft");
            Path former = scratch.resolve("former");
            try {
                writer.write(draft);
                if (Files.isRegularFile(draft)) {
                    try (var channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                        channel.force(true);
                    }
                    copyAccess(draft);
                }
                // No rename puts a file in a folder's place, or the reverse.
                if (Files.isDirectory(file) || (Files.isDirectory(draft) && Files.exists(file))) {
                    Files.move(file, former, StandardCopyOption.ATOMIC_MOVE);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                if (Files.exists(former) && !Files.exists(file)) {
                    Files.move(former, file, StandardCopyOption.ATOMIC_MOVE);
                }
                Folders.delete(scratch);
            }
        } catch (IOException | SQLException e) {
            throw failure(file, e);
        }
    }

    private void copyAccess(Path draft) throws IOException {
        if (access == null) {
            return;
        }
        var view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        String mode = PosixFilePermissions.toString(access.permissions());
        try {
            view.setGroup(access.group());
        } catch (FileSystemException _) {
            // The group's rights would go to other people.
            mode = mode.substring(0, 3) + "------";
        }
        view.setPermissions(PosixFilePermissions.fromString(access.isDirectory() ? mode.replace('x', '-') : mode));
        try {
            view.setOwner(access.owner());
        } catch (FileSystemException _) {
            // Only a privileged process may give a file away.
        }
    }
}

package dev.colonnade.core.snapshot.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * A save's draft, which it writes beside its target and then renames over it. It is locked while it is in use.
 * The system drops the locks of a process that dies, so a draft that another process can lock was abandoned.
 */
final class TemporaryFile implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("snapshot-[0-9a-f]{16}\\.tmp");

    /**
     * Starts the names of this process's drafts, in every copy of this class. They are never probed, because closing
     * any channel to a file drops the process's lock on it.
     */
    private static final String OWN = "snapshot-"
            + HexFormat.of()
                    .toHexDigits(Objects.hash(
                            ProcessHandle.current().pid(),
                            ProcessHandle.current().info().startInstant()));

    /** How many of a folder's entries each save lists, on average. */
    private static final int ENTRIES_PER_SAVE = 1000;

    /** How many more saves to each large folder go without a search for abandoned drafts. */
    private static final Map<String, Integer> SAVES_TO_SKIP = new ConcurrentHashMap<>();

    private final Path target;
    private final Path path;
    private final FileChannel channel;

    private TemporaryFile(Path target, FileAttribute<?>... attributes) throws IOException {
        this.target = target;
        this.path = target.resolveSibling(
                OWN + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + ".tmp");
        this.channel =
                FileChannel.open(path, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), attributes);
    }

    /** Creates an empty draft, which at no moment has a reader that the target, if it exists, does not have. */
    static TemporaryFile beside(Path target) throws IOException {
        boolean exists = Files.exists(target);
        boolean isPosix = target.getFileSystem().supportedFileAttributeViews().contains("posix");
        while (true) {
            TemporaryFile temporary = exists && isPosix
                    ? new TemporaryFile(
                            target, PosixFilePermissions.asFileAttribute(Set.of(PosixFilePermission.OWNER_WRITE)))
                    : new TemporaryFile(target);
            try {
                if (temporary.lock()) {
                    if (exists) {
                        temporary.copyAccess(isPosix);
                    }
                    return temporary;
                }
            } catch (IOException | RuntimeException e) {
                temporary.close();
                throw e;
            }
            temporary.close();
        }
    }

    /** Deletes the drafts that killed saves left in a folder, as far as it may. That is no reason for a save to fail. */
    static void clearAbandoned(Path folder) {
        if (SAVES_TO_SKIP.computeIfPresent(folder.toString(), (_, left) -> left == 0 ? null : left - 1) != null) {
            return;
        }
        int entries = 0;
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder)) {
            for (Path entry : all) {
                entries++;
                String name = String.valueOf(entry.getFileName());
                if (NAME.matcher(name).matches()
                        && !name.startsWith(OWN)
                        && Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
                    deleteIfAbandoned(entry);
                }
            }
        } catch (IOException | DirectoryIteratorException _) {
            // A folder may allow writing and not listing.
        }
        if (entries >= ENTRIES_PER_SAVE) {
            SAVES_TO_SKIP.put(folder.toString(), entries / ENTRIES_PER_SAVE);
        }
    }

    FileChannel channel() {
        return channel;
    }

    void rename() throws IOException {
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(path);
        }
    }

    private static void deleteIfAbandoned(Path temporary) {
        try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
                FileLock lock = channel.tryLock()) {
            if (lock != null) {
                Files.delete(temporary);
            }
        } catch (IOException | OverlappingFileLockException | UnsupportedOperationException _) {
            // It is another user's, another thread is deleting it, or no lock can tell whether it is in use.
        }
    }

    /** Returns false if another process took the draft for abandoned, in the moment before it was locked. */
    private boolean lock() {
        try {
            return channel.tryLock() != null && Files.exists(path);
        } catch (IOException | UnsupportedOperationException _) {
            // Where nothing can be locked, nothing is taken for abandoned either.
            return true;
        }
    }

    private void copyAccess(boolean isPosix) throws IOException {
        if (isPosix) {
            copyOwnerAndMode();
            return;
        }
        AclFileAttributeView acl = Files.getFileAttributeView(target, AclFileAttributeView.class);
        if (acl != null) {
            Files.getFileAttributeView(path, AclFileAttributeView.class).setAcl(acl.getAcl());
        }
    }

    private void copyOwnerAndMode() throws IOException {
        PosixFileAttributes wanted = Files.readAttributes(target, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        Set<PosixFilePermission> mode = new HashSet<>(wanted.permissions());
        try {
            if (!view.readAttributes().group().equals(wanted.group())) {
                view.setGroup(wanted.group());
            }
        } catch (FileSystemException _) {
            // People move between the group and the others, so each keeps only what both had.
            keepOnlyBoth(mode, PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ);
            keepOnlyBoth(mode, PosixFilePermission.GROUP_WRITE, PosixFilePermission.OTHERS_WRITE);
            keepOnlyBoth(mode, PosixFilePermission.GROUP_EXECUTE, PosixFilePermission.OTHERS_EXECUTE);
        }
        if (!view.readAttributes().permissions().equals(mode)) {
            view.setPermissions(mode);
        }
        try {
            view.setOwner(wanted.owner());
        } catch (FileSystemException _) {
            // Only a privileged process may give a file away.
        }
    }

    private static void keepOnlyBoth(
            Set<PosixFilePermission> mode, PosixFilePermission one, PosixFilePermission other) {
        if (!mode.contains(one) || !mode.contains(other)) {
            mode.remove(one);
            mode.remove(other);
        }
    }
}

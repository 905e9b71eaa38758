package dev.colonnade.core.snapshot.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** A snapshot in a file. */
public final class FileMedium extends Medium {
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
            boolean exists = Files.exists(file);
            if (exists && !Files.isRegularFile(file)) {
                throw new FileSystemException(file.toString(), null, "not a regular file");
            }
            Path target = exists ? file.toRealPath() : file;
            Path draft = target.resolveSibling("snapshot-"
                    + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + ".tmp");
            try {
                try (FileChannel channel =
                        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                    if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                    }
                    writer.accept(channel);
                    channel.force(false);
                }
                return Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Format.failed("save to " + file, e);
        }
    }

    @Override
    ReadableByteChannel open() throws IOException {
        return Files.newByteChannel(file);
    }
}

package dev.colonnade.core.snapshot.format;

import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.function.Function;
import java.util.function.Supplier;

/** A place that holds a snapshot's bytes. */
public abstract sealed class Medium permits FileMedium, HeapMedium {
    private final String origin;

    Medium(String origin) {
        this.origin = origin;
    }

    abstract ReadableByteChannel open() throws IOException;

    public final <R> R read(Function<BlockReader, R> action) {
        return use(channel -> {
            try (BlockReader in = new BlockReader(channel, origin, null)) {
                return action.apply(in);
            }
        });
    }

    public final void copyTo(WritableByteChannel out) {
        var _ = use(channel -> {
            Inventory.copy(channel, origin, out);
            return out;
        });
    }

    /** Holds back an earlier interrupt, which would close any channel. A thread that is told to stop may want to save. */
    public static <R> R despiteInterrupt(Supplier<R> action) {
        boolean interrupted = Thread.interrupted();
        try {
            return action.get();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private <R> R use(Function<ReadableByteChannel, R> action) {
        return despiteInterrupt(() -> {
            try (ReadableByteChannel channel = open()) {
                return action.apply(channel);
            } catch (IOException e) {
                throw Format.failed("open the snapshot", e);
            }
        });
    }
}

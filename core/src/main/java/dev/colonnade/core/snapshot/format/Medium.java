package dev.colonnade.core.snapshot.format;

import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.function.Function;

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

    private <R> R use(Function<ReadableByteChannel, R> action) {
        try (ReadableByteChannel channel = open()) {
            return action.apply(channel);
        } catch (IOException e) {
            throw Format.failed("open the snapshot", e);
        }
    }
}

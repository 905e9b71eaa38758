package dev.colonnade.core.snapshot.format;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** A snapshot on the heap, in pieces, because one array ends at 2 GB. */
public final class HeapMedium extends Medium {
    private final List<byte[]> pieces = new ArrayList<>();

    private HeapMedium() {
        super("The snapshot");
    }

    public static HeapMedium written(Consumer<WritableByteChannel> writer) {
        HeapMedium medium = new HeapMedium();
        WritableByteChannel channel = Channels.newChannel(new OutputStream() {
            @Override
            public void write(int value) {
                medium.pieces.add(new byte[] {(byte) value});
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                medium.pieces.add(Arrays.copyOfRange(bytes, offset, offset + length));
            }
        });
        return despiteInterrupt(() -> {
            writer.accept(channel);
            return medium;
        });
    }

    @Override
    ReadableByteChannel open() {
        return Channels.newChannel(new SequenceInputStream(Collections.enumeration(
                pieces.stream().map(ByteArrayInputStream::new).toList())));
    }
}

package dev.colonnade.scheduler.plugin;

import dev.colonnade.core.Codec;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.spi.Section;
import dev.colonnade.scheduler.Inbox;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Data outside the world, in snapshots, checkpoints and the hash. All three hold its codec's bytes. */
final class KeptData<T> implements Section {
    private final String name;
    private final Codec<T> codec;
    private final Supplier<? extends T> getter;
    private final Consumer<? super T> setter;
    private final Inbox inbox;
    private final byte[] initial;

    KeptData(String name, Codec<T> codec, Supplier<? extends T> getter, Consumer<? super T> setter, Inbox inbox) {
        this.name = "data " + Objects.requireNonNull(name, "name");
        this.codec = Objects.requireNonNull(codec, "codec");
        this.getter = Objects.requireNonNull(getter, "getter");
        this.setter = Objects.requireNonNull(setter, "setter");
        this.inbox = inbox;
        this.initial = encode();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void save(Output out) {
        for (byte value : encode()) {
            out.writeByte(value);
        }
    }

    @Override
    public Change restore(Input in) {
        var bytes = new ByteArrayOutputStream();
        while (in.hasMore()) {
            bytes.write(in.readByte());
        }
        return changeTo(bytes.toByteArray());
    }

    @Override
    public Change reset() {
        return changeTo(initial);
    }

    @Override
    public Image newImage() {
        return new Image() {
            private byte[] prepared = initial;
            private byte[] captured = initial;
            private Change back = () -> {};

            @Override
            public void prepareCapture() {
                prepared = encode();
            }

            @Override
            public void capture() {
                captured = prepared;
            }

            @Override
            public void prepareRewind() {
                back = changeTo(captured);
            }

            @Override
            public void rewind() {
                back.apply();
            }
        };
    }

    private byte[] encode() {
        var bytes = new ByteArrayOutputStream();
        try {
            codec.write(getter.get(), new DataOutputStream(bytes));
        } catch (IOException | RuntimeException e) {
            throw CoreError.INVALID_VALUE.because(
                    "Writing the kept '" + name + "' threw " + e, "Fix its getter or its codec.", e);
        }
        return bytes.toByteArray();
    }

    private Change changeTo(byte[] bytes) {
        T value = decode(bytes);
        return () -> {
            try {
                setter.accept(value);
            } catch (RuntimeException | Error e) {
                // The rest of the world must still be replaced, so the failure waits for the next frame.
                inbox.post(_ -> {
                    throw new IllegalStateException("The setter of the kept '" + name + "' threw " + e, e);
                });
            }
        };
    }

    private T decode(byte[] bytes) {
        var in = new ByteArrayInputStream(bytes);
        try {
            T value = codec.read(new DataInputStream(in));
            if (in.available() > 0) {
                throw new IOException(in.available() + " bytes were left unread");
            }
            return value;
        } catch (IOException | RuntimeException e) {
            throw CoreError.INVALID_VALUE.because(
                    "The codec of the kept '" + name + "' refused what was stored: " + e,
                    "Let it read what earlier versions wrote, or use Migrations.dropSection(\"" + name
                            + "\"). Nothing was changed.",
                    e);
        }
    }
}

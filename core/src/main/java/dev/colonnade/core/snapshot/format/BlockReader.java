package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link BlockWriter} wrote. It hands out no byte before its block's checksum has been verified. */
public final class BlockReader implements AutoCloseable {
    private static final int FIRST_ELEMENTS = 1 << 14;

    private final ReadableByteChannel channel;
    private final String origin;
    private final @Nullable WritableByteChannel copy;
    private final CRC32C checksum = new CRC32C();
    private final Arena arena = Arena.ofConfined();
    private final MemorySegment memory = arena.allocate(Format.MAX_PAYLOAD + Integer.BYTES);
    private final ByteBuffer buffer = memory.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    private int version;
    private long consumed;
    private boolean partEnded;

    /** {@code origin} starts the sentences of errors. All that is read is also written to {@code copy}. */
    BlockReader(ReadableByteChannel channel, String origin, @Nullable WritableByteChannel copy) {
        this.channel = channel;
        this.origin = origin;
        this.copy = copy;
    }

    public void readHeader() {
        int found = fill(Format.MAGIC.length);
        if (found == 0) {
            throw CoreError.NOT_A_SNAPSHOT.because(origin + " is empty.", "Give one that a snapshot was saved to.");
        }
        if (!buffer.equals(ByteBuffer.wrap(Format.MAGIC, 0, found))) {
            throw CoreError.NOT_A_SNAPSHOT.because(
                    origin + " is not a Colonnade snapshot.", "Check the name. Unpack a compressed snapshot first.");
        }
        long stated = Integer.toUnsignedLong(fillWhole(Integer.BYTES).getInt());
        if (stated > Format.VERSION) {
            throw CoreError.NEWER_SNAPSHOT.because(
                    origin + " has format version " + stated + ", and this Colonnade reads up to " + Format.VERSION
                            + ".",
                    "Open it with a newer Colonnade.");
        }
        check(stated > 0, "its version is 0");
        version = (int) stated;
    }

    /** Returns the format version that the header gave. */
    public int version() {
        return version;
    }

    public int readByte() {
        return Byte.toUnsignedInt(require(Byte.BYTES).get());
    }

    public boolean readFlag() {
        int flag = readByte();
        check(flag <= 1, "a flag is neither 0 nor 1");
        return flag == 1;
    }

    public int readInt() {
        return require(Integer.BYTES).getInt();
    }

    /** Reads a number from 0 to a limit. */
    public int readCount(int limit) {
        int count = readInt();
        if (count < 0 || count > limit) {
            throw damaged("it gives the number " + Integer.toUnsignedString(count) + " where at most " + limit
                    + " can stand");
        }
        return count;
    }

    public long readLong() {
        return require(Long.BYTES).getLong();
    }

    /** Reads a cell of 1, 2, 4 or 8 bytes, sign-extended. */
    public long readBits(int width) {
        return switch (width) {
            case 1 -> require(width).get();
            case 2 -> require(width).getShort();
            case 4 -> readInt();
            default -> readLong();
        };
    }

    public String readName() {
        String name = readString();
        if (name == null) {
            throw damaged("a name is missing");
        }
        return name;
    }

    /** The text grows as it arrives, so that a false length costs no memory. */
    public @Nullable String readString() {
        int length = readLength();
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(require(Character.BYTES).getChar());
        }
        return length == Format.NULL ? null : text.toString();
    }

    /** Reads an array of primitives, which grows as it arrives, so that a false length costs no memory. */
    public @Nullable Object readArray(StoredKind kind) {
        int length = readLength();
        if (length == Format.NULL) {
            return null;
        }
        Class<?> element = kind == StoredKind.BOOLEAN ? byte.class : Objects.requireNonNull(kind.primitive());
        Object array = Array.newInstance(element, 0);
        for (int done = 0; done < length; done = Array.getLength(array)) {
            int size = (int) Math.min(length, Math.max(2L * done, FIRST_ELEMENTS));
            Object longer = Array.newInstance(element, size);
            System.arraycopy(array, 0, longer, 0, done);
            readCells(Format.segmentOf(longer), (long) done * kind.width, kind.width, size - done);
            array = longer;
        }
        return kind == StoredKind.BOOLEAN ? toFlags((byte[]) array) : array;
    }

    private static boolean[] toFlags(byte[] bytes) {
        boolean[] flags = new boolean[bytes.length];
        for (int i = 0; i < flags.length; i++) {
            flags[i] = bytes[i] != 0;
        }
        return flags;
    }

    /** Reads adjacent cells into native byte order. */
    public void readCells(MemorySegment sink, long offset, int width, int count) {
        for (int done = 0; done < count; ) {
            int some = Math.min(count - done, require(width).remaining() / width);
            MemorySegment.copy(
                    memory,
                    Format.stored(width),
                    buffer.position(),
                    sink,
                    Format.inMemory(width),
                    offset + (long) done * width,
                    some);
            buffer.position(buffer.position() + some * width);
            done += some;
        }
    }

    /** Returns whether the current part has more bytes. */
    public boolean hasMore() {
        if (!buffer.hasRemaining() && !partEnded) {
            nextBlock();
        }
        return !partEnded;
    }

    /** Moves on from a part that must have been read to its end. */
    public void endPart() {
        check(!hasMore(), "a part is longer than its contents");
        partEnded = false;
    }

    public void skipPart() {
        while (hasMore()) {
            buffer.position(buffer.limit());
        }
        endPart();
    }

    public void check(boolean sound, String problem) {
        if (!sound) {
            throw damaged(problem);
        }
    }

    public ColonnadeException damaged(String problem) {
        return CoreError.DAMAGED_SNAPSHOT.because(
                origin + " is damaged within its first " + consumed + " bytes: " + problem + ".",
                "Use another copy, or an earlier save.");
    }

    @Override
    public void close() {
        arena.close();
    }

    int readLength() {
        int length = readInt();
        check(length >= Format.NULL, "a length is negative");
        return length;
    }

    private ByteBuffer require(int bytes) {
        if (buffer.remaining() < bytes) {
            check(hasMore() && buffer.remaining() >= bytes, "a part is shorter than its contents");
        }
        return buffer;
    }

    private void nextBlock() {
        int length = fillWhole(Integer.BYTES).getInt(0);
        check(length >= 0 && length <= Format.MAX_PAYLOAD, "a block has an impossible length");
        checksum.update(buffer);
        int expected = fillWhole(length + Integer.BYTES).getInt(length);
        checksum.update(buffer.limit(length));
        check(expected == (int) checksum.getValue(), "a checksum does not match");
        buffer.rewind();
        partEnded = length == 0;
    }

    private ByteBuffer fillWhole(int bytes) {
        check(fill(bytes) == bytes, "it is cut short");
        return buffer;
    }

    /** Replaces the buffer's contents by the next bytes, and returns how many there were. */
    private int fill(int bytes) {
        buffer.clear().limit(bytes);
        try {
            for (int read = 0; read >= 0 && buffer.hasRemaining(); ) {
                read = channel.read(buffer);
            }
        } catch (IOException e) {
            throw Format.failed("read the snapshot", e);
        }
        consumed += buffer.flip().remaining();
        if (copy != null) {
            BlockWriter.drain(buffer.duplicate(), copy);
        }
        return buffer.remaining();
    }
}

package dev.colonnade.core.snapshot.format;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Writes the header, and then parts as checksummed blocks, through one buffer. */
public final class BlockWriter implements AutoCloseable {
    private static final int END = Integer.BYTES + Format.MAX_PAYLOAD;

    private final WritableByteChannel channel;
    private final CRC32C checksum = new CRC32C();
    private final Arena arena = Arena.ofConfined();
    private final MemorySegment memory = arena.allocate(END + Integer.BYTES);
    private final ByteBuffer buffer = memory.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);

    public BlockWriter(WritableByteChannel channel) {
        this.channel = channel;
        // Room for the first block's length, for a user that writes no header.
        buffer.position(Integer.BYTES);
    }

    public void writeHeader() {
        buffer.clear().put(Format.MAGIC).putInt(Format.VERSION);
        send();
    }

    public void writeByte(int value) {
        room(Byte.BYTES).put((byte) value);
    }

    public void writeInt(int value) {
        room(Integer.BYTES).putInt(value);
    }

    public void writeLong(long value) {
        room(Long.BYTES).putLong(value);
    }

    /** Writes UTF-16 code units, which unlike UTF-8 can hold any Java string. */
    public void writeString(@Nullable String value) {
        writeInt(value == null ? Format.NULL : value.length());
        for (int i = 0; value != null && i < value.length(); i++) {
            room(Character.BYTES).putChar(value.charAt(i));
        }
    }

    /** Writes the length that stands for a null reference. */
    public void writeNull() {
        writeInt(Format.NULL);
    }

    /** Writes an array of primitives of a width, after its length. */
    public void writeArray(Object array, int width) {
        writeInt(Array.getLength(array));
        if (array instanceof boolean[] flags) {
            for (boolean flag : flags) {
                writeByte(flag ? 1 : 0);
            }
        } else {
            writeCells(Format.segmentOf(array), 0, width, Array.getLength(array));
        }
    }

    /** Writes a cell of 1, 2, 4 or 8 bytes. */
    public void writeBits(int width, long bits) {
        switch (width) {
            case 1 -> writeByte((int) bits);
            case 2 -> room(width).putShort((short) bits);
            case 4 -> writeInt((int) bits);
            default -> writeLong(bits);
        }
    }

    /** Writes adjacent cells that are in native byte order. */
    public void writeCells(MemorySegment source, long offset, int width, int count) {
        for (int done = 0; done < count; ) {
            int some = Math.min(count - done, (END - room(width).position()) / width);
            MemorySegment.copy(
                    source,
                    Format.inMemory(width),
                    offset + (long) done * width,
                    memory,
                    Format.stored(width),
                    buffer.position(),
                    some);
            buffer.position(buffer.position() + some * width);
            done += some;
        }
    }

    /** Ends a part, with an empty block. */
    public void endPart() {
        if (buffer.position() > Integer.BYTES) {
            endBlock();
        }
        endBlock();
    }

    /** Returns the checksum of all blocks so far. */
    public int checksum() {
        return (int) checksum.getValue();
    }

    @Override
    public void close() {
        arena.close();
    }

    private ByteBuffer room(int bytes) {
        if (buffer.position() + bytes > END) {
            endBlock();
        }
        return buffer;
    }

    private void endBlock() {
        checksum.update(buffer.putInt(0, buffer.position() - Integer.BYTES).slice(0, buffer.position()));
        buffer.putInt(checksum());
        send();
    }

    private void send() {
        drain(buffer.flip(), channel);
        buffer.clear().position(Integer.BYTES);
    }

    static void drain(ByteBuffer bytes, WritableByteChannel channel) {
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            throw Format.failed("write the snapshot", e);
        }
    }
}

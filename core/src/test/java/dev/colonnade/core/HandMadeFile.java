package dev.colonnade.core;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Writes a snapshot that no world would, as docs/snapshot-format.md specifies it. */
@SuppressWarnings("ByteBufferBackingArray") // The buffers are allocated here.
final class HandMadeFile {
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final ByteBuffer block = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C checksum = new CRC32C();

    HandMadeFile(int version) {
        file.writeBytes(new byte[] {(byte) 0x89, 'C', 'O', 'L', 'O', 'N', 'N', '\n'});
        file.writeBytes(littleEndian(version));
    }

    HandMadeFile flag(boolean flag) {
        return bytes(flag ? 1 : 0);
    }

    HandMadeFile bytes(int... values) {
        IntStream.of(values).forEach(value -> room().put((byte) value));
        return this;
    }

    HandMadeFile ints(int... values) {
        IntStream.of(values).forEach(value -> room().putInt(value));
        return this;
    }

    HandMadeFile name(String name) {
        ints(name.length());
        name.chars().forEach(unit -> room().putChar((char) unit));
        return this;
    }

    HandMadeFile endPart() {
        if (block.position() > 0) {
            endBlock();
        }
        endBlock();
        return this;
    }

    /** Ends the entities' part, and adds no resources and no sections. */
    byte[] finish() {
        return endPart().endPart().endPart().file.toByteArray();
    }

    private ByteBuffer room() {
        if (block.remaining() < Integer.BYTES) {
            endBlock();
        }
        return block;
    }

    private void endBlock() {
        for (byte[] bytes : List.of(littleEndian(block.position()), Arrays.copyOf(block.array(), block.position()))) {
            checksum.update(bytes);
            file.writeBytes(bytes);
        }
        file.writeBytes(littleEndian((int) checksum.getValue()));
        block.clear();
    }

    private static byte[] littleEndian(int value) {
        return ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(value)
                .array();
    }
}

package dev.colonnade.core;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** Snapshots as bytes, and their blocks as docs/snapshot-format.md specifies them. */
final class Snapshots {
    static final int HEADER_BYTES = 12;

    private Snapshots() {}

    static byte[] bytes(World world) {
        var out = new ByteArrayOutputStream();
        Snapshot.of(world).write(out);
        return out.toByteArray();
    }

    static Snapshot parse(byte[] bytes) {
        return Snapshot.read(new ByteArrayInputStream(bytes));
    }

    /** Returns a world's snapshot as another process would get it: without its descriptors. */
    static Snapshot detached(World world) {
        return parse(bytes(world));
    }

    /** Gives each block that fits in the bytes the checksum of what it now holds. */
    static void repairChecksums(byte[] bytes) {
        var file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        var checksum = new CRC32C();
        for (int at = HEADER_BYTES; at + 8 <= bytes.length; ) {
            int length = file.getInt(at);
            if (length < 0 || length > bytes.length - at - 8) {
                return;
            }
            checksum.update(bytes, at, 4 + length);
            file.putInt(at + 4 + length, (int) checksum.getValue());
            at += length + 8;
        }
    }
}

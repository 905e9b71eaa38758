package dev.colonnade.spark.shard;

import dev.colonnade.core.CoreError;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;

/**
 * The file that completes a set of snapshots.
 *
 * @param model a checksum of the model and the seed
 * @param borders each part's first layer of cells, and last the number of layers
 * @param load the entities in each layer
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Manifest(long step, int model, List<Integer> borders, long[] load) {
    private static final int VERSION = 1;

    /** Returns nothing for bytes that were not written to their end. */
    static Optional<Manifest> of(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int end = bytes.length - Integer.BYTES;
        if (end <= 0 || in.getInt(end) != checksum(bytes, end)) {
            return Optional.empty();
        }
        if (in.getInt() != VERSION) {
            throw CoreError.NEWER_SNAPSHOT.because(
                    "A later version wrote the set of snapshots.", "Resume it with that version.");
        }
        long step = in.getLong();
        int model = in.getInt();
        List<Integer> borders =
                IntStream.range(0, in.getInt()).mapToObj(_ -> in.getInt()).toList();
        long[] load = new long[borders.getLast()];
        in.asLongBuffer().get(load);
        return Optional.of(new Manifest(step, model, borders, load));
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }

    byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate((4 + borders.size()) * Integer.BYTES + (1 + load.length) * Long.BYTES);
        out.putInt(VERSION).putLong(step).putInt(model).putInt(borders.size());
        borders.forEach(out::putInt);
        LongStream.of(load).forEach(out::putLong);
        return out.putInt(checksum(out.array(), out.position())).array();
    }
}

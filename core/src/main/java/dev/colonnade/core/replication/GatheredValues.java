package dev.colonnade.core.replication;

import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ChunkStore;
import dev.colonnade.core.type.Leaf;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;

/** Some values of one component, which are listed, then read a column at a time, and then written in turn. */
final class GatheredValues {
    private final Schema type;
    private final ChunkStore chunks;
    private final LeafKind[] kinds;
    private final int[] locations;

    /** The cells, value by value. References stay where they are. */
    private long[] cells = {};

    private int listed;
    private int written;

    GatheredValues(Schema type, ChunkStore chunks, int capacity) {
        this.type = type;
        this.chunks = chunks;
        this.kinds = type.leaves().stream().map(Leaf::kind).toArray(LeafKind[]::new);
        this.locations = new int[capacity];
    }

    void add(int location) {
        locations[listed++] = location;
    }

    /** Reads the values that were listed since the last call. */
    void gather() {
        if (cells.length < listed * kinds.length) {
            cells = new long[locations.length * kinds.length];
        }
        for (int from = 0, to = 0; from < listed; from = to) {
            while (to < listed && (locations[to] ^ locations[from]) >>> Chunk.SHIFT == 0) {
                to++;
            }
            Chunk chunk = chunks.at(locations[from]);
            int first = type.column(chunk, 0);
            for (int leaf = 0; leaf < kinds.length; leaf++) {
                if (kinds[leaf] != LeafKind.REFERENCE) {
                    gather(Raw.exact(chunk.data), chunk.offsets[first + leaf], leaf, from, to);
                }
            }
        }
        listed = 0;
        written = 0;
    }

    void writeNext(PacketOutput out) {
        for (int leaf = 0; leaf < kinds.length; leaf++) {
            if (kinds[leaf] == LeafKind.REFERENCE) {
                out.writeReference(type, leaf, chunks.at(locations[written]), locations[written] & Chunk.ROW_MASK);
            } else {
                out.writeCell(kinds[leaf], cells[written * kinds.length + leaf]);
            }
        }
        written++;
    }

    private void gather(MemorySegment data, long column, int leaf, int from, int to) {
        int width = kinds[leaf].width();
        int stride = kinds.length;
        for (int i = from; i < to; i++) {
            cells[i * stride + leaf] =
                    Raw.getBits(data, column + (long) (locations[i] & Chunk.ROW_MASK) * width, width);
        }
    }
}

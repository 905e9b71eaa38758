package dev.colonnade.core.change;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A copy of some rows from before an update, to find the rows whose value then differs. Comparing afterwards keeps
 * the loops themselves ignorant of change tracking. References compare by identity, and all NaNs are alike.
 */
public final class BeforeImage {
    private final SlabPool pool;
    private final List<@Nullable Object> references = new ArrayList<>();
    private final long[] differing = new long[RowMask.WORDS];
    private @Nullable Block block;

    BeforeImage(SlabPool pool) {
        this.pool = pool;
    }

    /** Makes room for a chunk's worth of these types, so that capturing cannot fail. */
    public void reserve(ComponentType[] types) {
        long bytes = 0;
        for (ComponentType type : types) {
            for (int leaf = 0; leaf < type.leafCount; leaf++) {
                bytes += (long) type.width(leaf) * Chunk.ROWS;
            }
        }
        if (block == null || block.segment().byteSize() < bytes) {
            Block larger = pool.allocate(bytes);
            release();
            block = larger;
        }
    }

    public void capture(ComponentType[] types, Chunk chunk, int from, int to) {
        MemorySegment image = Objects.requireNonNull(block).segment();
        long at = 0;
        for (ComponentType type : types) {
            int first = chunk.format.firstColumn(type);
            for (int column = first; first > 0 && column < first + type.leafCount; column++) {
                long bytes = (long) (to - from) * chunk.format.widths[column];
                if (bytes == 0) {
                    references.addAll(Arrays.asList(chunk.references[column]).subList(from, to));
                }
                Raw.copy(chunk.data, chunk.offset(column, from), image, at, bytes);
                at += bytes;
            }
        }
    }

    /** Stamps the rows that differ from the capture, which was of the same types and rows. */
    public void stampDifferences(ComponentType[] types, Chunk chunk, int from, int to, long tick) {
        long at = 0;
        int reference = 0;
        for (ComponentType type : types) {
            int first = chunk.format.firstColumn(type);
            if (first == 0) {
                continue;
            }
            Arrays.fill(differing, from >>> 6, RowMask.words(to), 0);
            for (int leaf = 0; leaf < type.leafCount; leaf++) {
                LeafKind kind = type.layout.leaves().get(leaf).kind();
                if (kind == LeafKind.REFERENCE) {
                    compareReferences(reference, chunk.references[first + leaf], from, to);
                    reference += to - from;
                } else {
                    compareCells(at, chunk.data, chunk.offset(first + leaf, from), kind, from, to);
                    at += (long) (to - from) * kind.width();
                }
            }
            for (int word = from >>> 6; word < RowMask.words(to); word++) {
                if (differing[word] != 0) {
                    chunk.stampWord(first + type.changedColumn(), word, differing[word], tick);
                }
            }
        }
        references.clear();
    }

    void release() {
        if (block != null) {
            pool.release(block);
            block = null;
        }
    }

    private void compareReferences(int saved, @Nullable Object[] column, int from, int to) {
        for (int row = from; row < to; row++) {
            if (column[row] != references.get(saved + row - from)) {
                differing[row >>> 6] |= 1L << row;
            }
        }
    }

    private void compareCells(long saved, MemorySegment data, long start, LeafKind kind, int from, int to) {
        MemorySegment image = Objects.requireNonNull(block).segment();
        int width = kind.width();
        long bytes = (long) (to - from) * width;
        long equal = MemorySegment.mismatch(image, saved, saved + bytes, data, start, start + bytes);
        for (int i = equal < 0 ? to - from : (int) (equal / width); i < to - from; i++) {
            long before = Raw.getBits(image, saved + (long) i * width, width);
            long after = Raw.getBits(data, start + (long) i * width, width);
            if (!kind.sameValue(before, after)) {
                differing[(from + i) >>> 6] |= 1L << (from + i);
            }
        }
    }
}

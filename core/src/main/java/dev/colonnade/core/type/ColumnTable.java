package dev.colonnade.core.type;

import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one type's columns are in each of a world's chunks, by chunk id.
 *
 * <p>A read by handle waits for two cache misses in a row, and the fewer instructions it takes, the more reads the
 * processor overlaps. A chunk of full size therefore has a segment of just this type's columns, in which each starts at
 * a constant offset. A smaller one, of which a world may have very many, lends its own. A segment's presence says that
 * the chunk has the type, and its size which of the two it is.
 */
public final class ColumnTable {
    private final Layout layout;
    private final int leaves;
    private final int fullBytes;

    private @Nullable MemorySegment[] segments = Raw.newSegments(0);

    /** For each chunk and leaf, where the column starts in the chunk's segment. */
    private int[] starts = {};

    /** For each chunk and leaf, the heap array of a reference column. */
    private @Nullable Object[][] references = new Object[0][];

    ColumnTable(Layout layout) {
        this.layout = layout;
        this.leaves = layout.leaves().size();
        this.fullBytes = fullStart(layout.leaves(), leaves);
    }

    /** Returns where a leaf's column starts in the segment of a chunk of full size. After the last leaf, that is its size. */
    static int fullStart(List<Leaf> leaves, int leaf) {
        int start = 0;
        for (int before = 0; before < leaf; before++) {
            start += Cells.stride(leaves.get(before).kind().width(), Cells.ROWS);
        }
        return start;
    }

    /** Returns whether the chunk of a location has the type. That of a negative location does not. */
    public boolean has(int location) {
        @Nullable MemorySegment[] known = Raw.exact(segments);
        int chunk = location >>> Cells.SHIFT;
        return Integer.compareUnsigned(chunk, known.length) < 0 && known[chunk] != null;
    }

    /** Returns the memory that holds the type's columns in the chunk of a location, which has the type. */
    public MemorySegment segmentAt(int location) {
        return Raw.exact(Raw.exact(segments)[location >>> Cells.SHIFT]);
    }

    /** Returns where a leaf's column starts in {@link #segmentAt}. */
    public int startAt(int location, int leaf) {
        return starts[(location >>> Cells.SHIFT) * leaves + leaf];
    }

    public @Nullable Object[] referencesAt(int location, int leaf) {
        return references[(location >>> Cells.SHIFT) * leaves + leaf];
    }

    /** Reads a cell of 1, 2, 4 or 8 bytes, sign-extended, at a location that has the type. */
    public long bitsAt(int location, Fields.Place place, int width) {
        return Raw.getBits(segmentAt(location), offsetAt(location, place.leaf(), place.fullStart(), width), width);
    }

    /** Reads a leaf of up to four bytes, sign-extended, at those of a list's first locations that are not negative. */
    public void read(int leaf, int[] locations, int count, int[] cells) {
        int width = layout.leaves().get(leaf).kind().width();
        int fullStart = fullStart(layout.leaves(), leaf);
        if (width == Integer.BYTES) {
            readInts(leaf, fullStart, locations, count, cells);
            return;
        }
        for (int i = 0; i < count; i++) {
            int location = locations[i];
            if (location >= 0) {
                cells[i] = (int) Raw.getBits(segmentAt(location), offsetAt(location, leaf, fullStart, width), width);
            }
        }
    }

    /** As {@link #read(int, int[], int, int[])}, for a leaf of eight bytes. */
    public void read(int leaf, int[] locations, int count, long[] cells) {
        int fullStart = fullStart(layout.leaves(), leaf);
        for (int i = 0; i < count; i++) {
            int location = locations[i];
            if (location >= 0) {
                cells[i] = Raw.getLong(segmentAt(location), offsetAt(location, leaf, fullStart, Long.BYTES));
            }
        }
    }

    /** Notes a chunk's present memory, in which the type's leaves start at column {@code first}. */
    public void put(int chunk, Cells cells, int first) {
        if (chunk >= segments.length) {
            int length = chunk + 1 + (chunk >> 2);
            starts = Arrays.copyOf(starts, length * leaves);
            references = Arrays.copyOf(references, layout.hasReferences() ? length * leaves : 0);
            segments = Arrays.copyOf(segments, length);
        }
        int bytes = cells.offsets[first + leaves] - cells.offsets[first];
        // A small chunk whose whole size happens to be the full one would be mistaken.
        boolean lent = bytes != fullBytes && cells.data.byteSize() != fullBytes;
        int start = lent ? 0 : cells.offsets[first];
        // Tags come and go with whole chunks in every frame, which must not allocate.
        segments[chunk] = lent ? cells.data : bytes == 0 ? MemorySegment.NULL : cells.data.asSlice(start, bytes);
        for (int leaf = 0; leaf < leaves; leaf++) {
            starts[chunk * leaves + leaf] = cells.offsets[first + leaf] - start;
        }
        if (layout.hasReferences()) {
            System.arraycopy(cells.references, first, references, chunk * leaves, leaves);
        }
    }

    /** Notes that a chunk no longer has the type. */
    public void remove(int chunk) {
        segments[chunk] = null;
        if (layout.hasReferences()) {
            Arrays.fill(references, chunk * leaves, (chunk + 1) * leaves, null);
        }
    }

    private void readInts(int leaf, int fullStart, int[] locations, int count, int[] cells) {
        for (int i = 0; i < count; i++) {
            int location = locations[i];
            if (location >= 0) {
                cells[i] = Raw.getInt(segmentAt(location), offsetAt(location, leaf, fullStart, Integer.BYTES));
            }
        }
    }

    private long offsetAt(int location, int leaf, int fullStart, int width) {
        int start = segmentAt(location).byteSize() == fullBytes ? fullStart : startAt(location, leaf);
        return start + (long) (location & Cells.ROW_MASK) * width;
    }
}

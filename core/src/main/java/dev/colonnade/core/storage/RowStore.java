package dev.colonnade.core.storage;

import dev.colonnade.core.type.PackedValues;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** Stores packed words in the off-heap cells of new rows, in chunks that share their offsets. */
public final class RowStore {
    private final int[] cells;
    private int rowsUntilCode = RowCode.ROWS_BEFORE;
    private RowCode.@Nullable Store code;

    /** Takes three numbers for each cell: its position among a row's words, and its column's offset and width. */
    public RowStore(int... cells) {
        this.cells = cells.clone();
    }

    /** Stores one row's slot, and its words from a position on. */
    public void store(Chunk chunk, int row, int slot, int[] words, int at) {
        if (code != null) {
            code.run(chunk.data, row, slot, words, at);
        } else {
            storeByList(chunk, row, slot, words, at);
        }
    }

    /** Stores one leaf's words, which are {@code step} apart, in a chunk's rows from one on. */
    public static void storeColumn(Chunk chunk, int column, int from, int[] words, int at, int step) {
        MemorySegment data = Raw.exact(chunk.data);
        long start = chunk.offsets[column];
        int width = chunk.format.widths[column];
        int word = at;
        for (long row = from, end = chunk.size; row < end; row++, word += step) {
            if (width == Integer.BYTES) {
                data.set(ValueLayout.JAVA_INT_UNALIGNED, start + row * Integer.BYTES, words[word]);
            } else {
                Raw.setBits(data, start + row * width, width, bits(width, words, word));
            }
        }
    }

    private void storeByList(Chunk chunk, int row, int slot, int[] words, int at) {
        MemorySegment data = Raw.exact(chunk.data);
        Raw.setInt(data, (long) row * Integer.BYTES, slot);
        for (int i = 0; i < cells.length; i += 3) {
            int width = cells[i + 2];
            Raw.setBits(data, cells[i + 1] + (long) row * width, width, bits(width, words, at + cells[i]));
        }
        if (chunk.isFullSize() && cells.length <= 3 * RowCode.MOST_CELLS && --rowsUntilCode == 0) {
            code = RowCode.store(cells);
        }
    }

    private static long bits(int width, int[] words, int word) {
        return width == Long.BYTES ? PackedValues.getLong(words, word) : words[word];
    }
}

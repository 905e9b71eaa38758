package dev.colonnade.core.storage;

/** Removes the rows of a {@link RowSet} from a table, filling the holes in row order with the survivors at its end. */
public final class Compactor {
    private static final long[] UNMARKED = new long[RowMask.WORDS];

    private final int[] holes = new int[Chunk.ROWS];
    private final int[] from = new int[Chunk.ROWS];
    private final int[] to = new int[Chunk.ROWS];

    /** Drops the table's marked rows, of which there are {@code count}. */
    public void compact(Table table, int count) {
        int newSize = table.size() - count;
        int nextDonorRow = newSize;
        for (int number = 0; number << Chunk.SHIFT < newSize; number++) {
            Chunk chunk = table.chunk(number);
            if (chunk.marks != null) {
                int holeCount =
                        RowMask.list(chunk.marks, Math.min(Chunk.ROWS, newSize - (number << Chunk.SHIFT)), holes);
                nextDonorRow = fill(table, chunk, holeCount, nextDonorRow);
            }
        }
        table.truncate(newSize);
        table.trim();
    }

    /** Fills a chunk's holes with the survivors from a row of the table on, and returns where to look next. */
    private int fill(Table table, Chunk chunk, int holeCount, int firstDonorRow) {
        int tableRow = firstDonorRow;
        for (int filled = 0; filled < holeCount; ) {
            Chunk donor = table.chunkOf(tableRow);
            long[] marks = donor.marks == null ? UNMARKED : donor.marks;
            int start = tableRow & Chunk.ROW_MASK;
            int row = RowMask.nextClear(marks, start, donor.size);
            int count = 0;
            for (; row < donor.size && filled < holeCount; row = RowMask.nextClear(marks, row + 1, donor.size)) {
                from[count] = row;
                to[count++] = holes[filled++];
            }
            table.self.copy(donor, from, chunk, to, count);
            for (int i = 0; i < count; i++) {
                table.locate(chunk.entityIndex(to[i]), chunk.location(to[i]));
            }
            tableRow += row - start;
        }
        return tableRow;
    }
}

package dev.colonnade.core.storage;

import java.util.Objects;

/** Removes the rows of a {@link RowSet} from a table, filling the holes in row order with the survivors at its end. */
public final class Compactor {
    /** Fewer rows than this are quicker to copy one by one than a column at a time. */
    private static final int WORTH_COLUMNS = 8;

    private static final Marks UNMARKED = new Marks();

    private final int[] holes = new int[Chunk.ROWS];
    private final int[] survivors = new int[Chunk.ROWS];
    private final int[] from = new int[Chunk.ROWS];
    private final int[] to = new int[Chunk.ROWS];

    /** The survivors are those of one chunk, and some have been used. The next chunk's start at a row of the table. */
    private int listed;

    private int used;
    private int unlistedRow;

    /** Drops the table's marked rows, of which there are {@code count}. */
    public void compact(Table table, int count) {
        int newSize = table.size() - count;
        unlistedRow = newSize;
        listed = 0;
        used = 0;
        for (int number = 0; number << Chunk.SHIFT < newSize; number++) {
            Chunk chunk = table.chunk(number);
            if (chunk.marks != null) {
                fill(table, chunk, chunk.marks.list(newSize - (number << Chunk.SHIFT), holes));
            }
        }
        table.truncate(newSize);
        table.trim();
    }

    private void fill(Table table, Chunk chunk, int holeCount) {
        for (int filled = 0; filled < holeCount; ) {
            while (used == listed) {
                listSurvivors(table.chunkOf(unlistedRow));
            }
            int count = Math.min(holeCount - filled, listed - used);
            move(table, table.chunkOf(unlistedRow - 1), chunk, filled, count);
            filled += count;
            used += count;
        }
    }

    private void listSurvivors(Chunk donor) {
        int start = unlistedRow & Chunk.ROW_MASK;
        listed = Objects.requireNonNullElse(donor.marks, UNMARKED).listOthers(start, donor.size, survivors);
        used = 0;
        unlistedRow += donor.size - start;
    }

    private void move(Table table, Chunk donor, Chunk chunk, int firstHole, int count) {
        if (count < WORTH_COLUMNS) {
            for (int i = 0; i < count; i++) {
                table.moveRow(donor, survivors[used + i], chunk, holes[firstHole + i]);
            }
            return;
        }
        System.arraycopy(survivors, used, from, 0, count);
        System.arraycopy(holes, firstHole, to, 0, count);
        table.self.copy(donor, from, chunk, to, count);
        donor.toEntityIndices(from, count);
        for (int i = 0; i < count; i++) {
            table.locate(from[i], chunk.location(to[i]));
        }
    }
}

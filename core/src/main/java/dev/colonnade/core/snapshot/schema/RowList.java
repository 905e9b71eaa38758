package dev.colonnade.core.snapshot.schema;

import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Rows from anywhere, in order, kept as stretches of neighbours so that their columns can be copied in bulk. */
public final class RowList {
    /** Rows {@code from} up to {@code to} of some cells. */
    public record Stretch(Cells cells, int from, int to) {
        public int size() {
            return to - from;
        }
    }

    /** Receives one row. */
    @FunctionalInterface
    public interface Visitor {
        void visit(Cells cells, int row);
    }

    private final List<Stretch> stretches = new ArrayList<>();
    private int size;

    /** Returns the list of some cells' first row. */
    public static RowList of(Cells cells) {
        RowList rows = new RowList();
        rows.add(cells, 0, 1);
        return rows;
    }

    public static RowList of(Table table) {
        RowList rows = new RowList();
        rows.add(table, 0);
        return rows;
    }

    public int size() {
        return size;
    }

    public List<Stretch> stretches() {
        return stretches;
    }

    public void add(Cells cells, int from, int to) {
        boolean continues = size > 0
                && stretches.getLast().cells() == cells
                && stretches.getLast().to() == from;
        stretches.add(new Stretch(cells, continues ? stretches.removeLast().from() : from, to));
        size += to - from;
    }

    public void add(Storage storage, int location) {
        int row = location & Chunk.ROW_MASK;
        add(storage.chunks.at(location), row, row + 1);
    }

    /** Adds a table's rows from one on. */
    public void add(Table table, int first) {
        for (int row = first; row < table.size(); row = (row | Chunk.ROW_MASK) + 1) {
            add(table.chunkOf(row), row & Chunk.ROW_MASK, table.chunkOf(row).size);
        }
    }

    public void forEach(Visitor visitor) {
        for (Stretch stretch : stretches) {
            for (int row = stretch.from(); row < stretch.to(); row++) {
                visitor.visit(stretch.cells(), row);
            }
        }
    }

    /** Visits the rows in the batches that a snapshot stores them in. */
    public void forEachBatch(Consumer<RowList> action) {
        RowList batch = new RowList();
        for (Stretch stretch : stretches) {
            for (int from = stretch.from(); from < stretch.to(); ) {
                int to = Math.min(stretch.to(), from + Catalog.BATCH_ROWS - batch.size);
                batch.add(stretch.cells(), from, to);
                from = to;
                if (batch.size == Catalog.BATCH_ROWS) {
                    action.accept(batch);
                    batch = new RowList();
                }
            }
        }
        if (batch.size > 0) {
            action.accept(batch);
        }
    }
}

package dev.colonnade.core.snapshot.checkpoint;

import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ChunkStore;
import dev.colonnade.core.storage.ColumnMap;
import dev.colonnade.core.storage.RowFormat;
import dev.colonnade.core.storage.Table;
import dev.colonnade.memory.Bits;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** A copy of one table's rows, ticks included. It outlives the table, which a rewind may drop and create again. */
final class TableImage {
    private final Table copy;

    /** The types that had change ticks, to tell the columns apart if a later system starts tracking more. */
    private final Bits hadChanged;

    /** The ids of the table's chunks, to which the captured locations point. */
    private final IntArrayList chunkIds = new IntArrayList();

    TableImage(RowFormat format, ChunkStore store) {
        this.copy = new Table(store, format);
        this.hadChanged = Conditions.ids(
                format.types.stream().filter(type -> type.tracksChanged).toList());
    }

    void prepareCapture(Table table) {
        copy.reserve(table.size() - copy.size());
    }

    void capture(Table table) {
        copy.self.copyTable(table, copy);
        chunkIds.clear();
        for (int number = 0; number < table.chunkCount(); number++) {
            chunkIds.add(table.chunk(number).id);
        }
    }

    void prepareRewind(Table table) {
        table.reserve(copy.size() - table.size());
    }

    /** Comes after the locations were put back, and corrects those whose chunk has another id now. */
    void rewind(Table table) {
        boolean sameColumns = table.format.widths.length == copy.format.widths.length;
        (sameColumns ? table.self : ColumnMap.across(copy.format, hadChanged, table.format)).copyTable(copy, table);
        for (int number = 0; number < table.chunkCount(); number++) {
            Chunk chunk = table.chunk(number);
            for (int row = 0; chunk.id != chunkIds.get(number) && row < chunk.size; row++) {
                table.relocate(chunk, row);
            }
        }
    }

    void release() {
        copy.release();
    }
}

package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.snapshot.format.StoredLinks;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Chunk;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The links of one kind between the entities being saved. */
final class SavedLinks {
    final LinkTable table;
    final int count;

    private final SavedEntities scope;
    private final @Nullable Schema schema;

    // The batch that is being written.
    private int[] ends = {};
    private RowList rows = new RowList();
    private int size;

    SavedLinks(LinkTable table, SavedEntities scope) {
        this.table = table;
        this.scope = scope;
        this.schema = table.values == null ? null : Schema.of(table.values.type);
        int[] within = {0};
        if (!scope.isWholeWorld) {
            forEach((_, _, _) -> within[0]++);
        }
        this.count = scope.isWholeWorld ? table.size() : within[0];
    }

    StoredLinks describe() {
        return new StoredLinks(
                table.link.name(),
                table.link.isDirected(),
                count,
                schema == null
                        ? null
                        : new StoredType(schema.name(), schema.descriptor().version(), false, count, schema.fields()));
    }

    /** Writes, for each batch, the links' ends and then their records' columns. */
    void write(ColumnWriter columns) {
        LinkValues values = table.values;
        ends = new int[2 * Math.min(count, Catalog.BATCH_ROWS)];
        forEach((source, target, row) -> {
            ends[2 * size] = source;
            ends[2 * size + 1] = target;
            if (values != null) {
                rows.add(values.rows().chunkOf(row), row & Chunk.ROW_MASK, (row & Chunk.ROW_MASK) + 1);
            }
            if (++size == Catalog.BATCH_ROWS) {
                flush(columns);
            }
        });
        flush(columns);
    }

    private void flush(ColumnWriter columns) {
        columns.out().writeCells(MemorySegment.ofArray(ends), 0, Integer.BYTES, 2 * size);
        if (schema != null) {
            columns.writeColumns(rows, schema);
        }
        rows = new RowList();
        size = 0;
    }

    /** Visits the links within the scope, as stored slots. */
    private void forEach(LinkTable.Visitor visitor) {
        for (int slot = 0; slot < scope.slots() && table.size() > 0; slot++) {
            int source = slot;
            table.lists(false).forEach(scope.worldSlot(source), (other, row) -> {
                int target = scope.storedSlot(other);
                if (target != SavedEntities.OUTSIDE && (table.isDirected() || source < target)) {
                    visitor.visit(source, target, row);
                }
            });
        }
    }
}

package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.snapshot.format.BlockWriter;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the columns of rows. For the hash, values that are alike are written alike. */
record ColumnWriter(BlockWriter out, SavedEntities scope, boolean forHash, ReferenceWriter references) {
    ColumnWriter(BlockWriter out, SavedEntities scope, boolean forHash) {
        this(out, scope, forHash, new ReferenceWriter(out, scope, forHash));
    }

    /** Writes a table's or a set's rows: for each batch the entities' slots, and then each type's columns. */
    void writeEntities(RowList rows, List<Schema> types) {
        rows.forEachBatch(batch -> {
            if (scope.isWholeWorld) {
                for (RowList.Stretch stretch : batch.stretches()) {
                    out.writeCells(
                            stretch.cells().data, (long) stretch.from() * Integer.BYTES, Integer.BYTES, stretch.size());
                }
            } else {
                batch.forEach((cells, row) -> out.writeInt(scope.storedSlot(((Chunk) cells).entityIndex(row))));
            }
            types.forEach(type -> writeColumns(batch, type));
        });
    }

    void writeColumns(RowList batch, Schema type) {
        for (int leaf = 0; leaf < type.leaves().size(); leaf++) {
            for (RowList.Stretch stretch : batch.stretches()) {
                write(type, leaf, stretch);
            }
        }
    }

    private void write(Schema type, int leaf, RowList.Stretch rows) {
        LeafKind kind = type.leaves().get(leaf).kind();
        MemorySegment data = rows.cells().data;
        long start = type.offset(rows.cells(), leaf, rows.from());
        long end = type.offset(rows.cells(), leaf, rows.to());
        if (kind == LeafKind.REFERENCE) {
            writeReferences(type, leaf, rows);
        } else if (kind == LeafKind.ENTITY && !scope.isWholeWorld) {
            for (long at = start; at < end; at += Long.BYTES) {
                out.writeLong(scope.renumber(Raw.getLong(data, at)));
            }
        } else if ((kind == LeafKind.FLOAT || kind == LeafKind.DOUBLE)
                && forHash
                && hasNan(data, start, rows.size(), kind)) {
            for (long at = start; at < end; at += kind.width()) {
                if (kind == LeafKind.FLOAT) {
                    out.writeInt(Float.floatToIntBits(Raw.getFloat(data, at)));
                } else {
                    out.writeLong(Double.doubleToLongBits(Raw.getDouble(data, at)));
                }
            }
        } else if (kind == LeafKind.BOOLEAN && forHash) {
            for (long at = start; at < end; at++) {
                out.writeByte(Raw.getBoolean(data, at) ? 1 : 0);
            }
        } else {
            out.writeCells(data, start, kind.width(), rows.size());
        }
    }

    private static boolean hasNan(MemorySegment data, long start, int count, LeafKind kind) {
        for (int i = 0; i < count; i++) {
            if (kind == LeafKind.FLOAT
                    ? Float.isNaN(Raw.getFloat(data, start + (long) i * Float.BYTES))
                    : Double.isNaN(Raw.getDouble(data, start + (long) i * Double.BYTES))) {
                return true;
            }
        }
        return false;
    }

    private void writeReferences(Schema type, int leaf, RowList.Stretch rows) {
        @Nullable Object[] column = rows.cells().references[type.column(rows.cells(), leaf)];
        for (int row = rows.from(); row < rows.to(); row++) {
            references.write(type, type.forms().get(leaf), column[row]);
        }
    }
}

package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/** One pass over a snapshot that hands its rows to a visitor, without a world or the types' classes. */
public final class Scan {
    private final BlockReader in;
    private final Snapshot.RowVisitor visitor;
    private final Catalog catalog;
    private final IntArray generations;
    private int slots;

    private Scan(BlockReader in, Snapshot.RowVisitor visitor, SlabPool pool) {
        this.in = in;
        this.visitor = visitor;
        this.catalog = Catalog.read(in);
        this.generations = new IntArray(pool);
    }

    /** Returns the catalog. */
    public static Catalog run(BlockReader in, Snapshot.RowVisitor visitor) {
        SlabPool pool = new SlabPool(
                Long.MAX_VALUE,
                bytes -> CoreError.OUT_OF_MEMORY.because(
                        "The system refused " + bytes + " more bytes for a snapshot's handles.", "Free some memory."));
        try {
            Scan scan = new Scan(in, visitor, pool);
            scan.readEntities();
            scan.readRest();
            return scan.catalog;
        } finally {
            pool.close();
        }
    }

    private void readEntities() {
        for (int count = in.readCount(EntityTable.MAX_ENTITIES); slots < count; slots++) {
            generations.reserve(slots);
            generations.set(slots, in.readInt());
        }
        long entities = 0;
        for (int left = in.readCount(Integer.MAX_VALUE); left > 0; left--) {
            entities += readTable();
        }
        in.check(entities == catalog.entities(), "its tables do not hold as many entities as it says");
        for (StoredType type : catalog.components()) {
            if (type.sparse()) {
                inBatches(type.count(), rows -> visitor.components(type, readHandles(rows), readColumns(type, rows)));
            }
        }
        for (int free = in.readCount(slots); free > 0; free--) {
            var _ = in.readInt();
        }
        for (StoredRelation stored : catalog.relations()) {
            readEdges(stored.edges(), (sources, targets) -> visitor.edges(stored.relation(), sources, targets));
        }
        for (StoredLinks stored : catalog.links()) {
            StoredType type = stored.values();
            readEdges(
                    stored.count(),
                    (sources, targets) -> visitor.links(
                            stored, sources, targets, type == null ? List.of() : readColumns(type, sources.size())));
        }
        in.endPart();
    }

    private void readEdges(int count, BiConsumer<List<Entity>, List<Entity>> action) {
        inBatches(count, rows -> {
            Entity[] sources = new Entity[rows];
            Entity[] targets = new Entity[rows];
            for (int row = 0; row < rows; row++) {
                sources[row] = readHandle();
                targets[row] = readHandle();
            }
            action.accept(List.of(sources), List.of(targets));
        });
    }

    private int readTable() {
        List<StoredType> all = catalog.components();
        List<StoredType> types = Catalog.readList(in, all.size(), _ -> all.get(in.readCount(all.size() - 1)));
        int size = in.readCount(catalog.entities());
        inBatches(size, rows -> {
            List<Entity> entities = readHandles(rows);
            visitor.entities(entities);
            types.forEach(type -> visitor.components(type, entities, readColumns(type, rows)));
        });
        return size;
    }

    private void readRest() {
        catalog.resources().forEach(type -> visitor.resource(type, readColumns(type, 1)));
        in.endPart();
        while (in.hasMore()) {
            in.skipPart();
        }
    }

    private List<Entity> readHandles(int rows) {
        Entity[] entities = new Entity[rows];
        for (int row = 0; row < rows; row++) {
            entities[row] = readHandle();
        }
        return List.of(entities);
    }

    private Entity readHandle() {
        int slot = in.readInt();
        in.check(slot >= 0 && slot < slots, "it refers to an entity that it does not hold");
        return Entity.fromLong((long) generations.get(slot) << 32 | slot);
    }

    private List<Object> readColumns(StoredType type, int rows) {
        List<Object> columns = new ArrayList<>();
        for (StoredField field : type.columns()) {
            Object column = Array.newInstance(field.valueType(), rows);
            if (field.valueType().isPrimitive() && field.kind() != StoredKind.BOOLEAN) {
                MemorySegment cells = Format.segmentOf(column);
                in.readCells(cells, 0, field.kind().width, rows);
            } else {
                for (int row = 0; row < rows; row++) {
                    Object value = field.readValue(in);
                    Array.set(column, row, value instanceof StoredList list ? list.toList() : value);
                }
            }
            columns.add(column);
        }
        return columns;
    }

    private static void inBatches(int rows, IntConsumer action) {
        for (int left = rows; left > 0; left -= Catalog.BATCH_ROWS) {
            action.accept(Math.min(left, Catalog.BATCH_ROWS));
        }
    }
}

package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Relation;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.snapshot.format.BlockReader;
import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.snapshot.format.StoredRelation;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Bits;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Reads a snapshot's part of entities into a pending load. It takes memory only for data that has arrived. */
final class EntitiesReader {
    private static final String BAD_SLOT = "a slot is out of range, retired or used twice";

    /** An archetype costs about a kilobyte of heap, and one without rows takes next to nothing in a file. */
    private static final int MAX_EMPTY_TABLES = 1 << 16;

    private final Destination destination;
    private final Catalog catalog;
    private final PendingLoad pending;
    private final BlockReader in;
    private final Storage storage;
    private final List<TypeReader> types;
    private final int[] values;
    private final int[] batch = new int[Catalog.BATCH_ROWS];
    private final Set<String> relationNames = new HashSet<>();
    private final boolean keepsEmptyTables;
    private int emptyTables;

    /** Empty tables only give the order of archetypes, which an import has no use for. */
    EntitiesReader(Destination destination, Catalog catalog, PendingLoad pending, boolean keepsEmptyTables) {
        this.keepsEmptyTables = keepsEmptyTables;
        this.destination = destination;
        this.catalog = catalog;
        this.pending = pending;
        this.in = pending.in;
        this.storage = pending.storage;
        this.types = destination.bind(catalog.components(), Component.class, pending);
        this.values = new int[types.size()];
    }

    void read() {
        inBatches(in.readCount(EntityTable.MAX_ENTITIES), count -> storage.entities.addSlots(batch, count));
        for (int left = in.readCount(Integer.MAX_VALUE); left > 0; left--) {
            readTable();
        }
        in.check(storage.entityCount() == catalog.entities(), "its tables do not hold as many entities as it says");
        for (int position = 0; position < types.size(); position++) {
            TypeReader type = types.get(position);
            if (type.stored().sparse()) {
                inBatches(type.stored().count(), count -> type.read(attach(type.component(), count)));
            } else {
                in.check(
                        values[position] == type.stored().count(),
                        "its tables do not hold as many components as it says");
            }
        }
        readFreeList();
        catalog.relations().forEach(this::readEdges);
        catalog.links().forEach(stored -> LoadedLinks.read(stored, destination, pending));
        in.endPart();
    }

    private void readTable() {
        IntArrayList positions = new IntArrayList();
        for (int left = in.readCount(types.size()); left > 0; left--) {
            int position = in.readCount(types.size() - 1);
            in.check(
                    (positions.isEmpty() || position > positions.getLast())
                            && !types.get(position).stored().sparse(),
                    "a table's list of types is invalid");
            positions.add(position);
        }
        int rows = in.readCount(catalog.entities());
        if (rows == 0) {
            if (!keepsEmptyTables) {
                return;
            }
            countEmptyTable();
        }
        List<TypeReader> members = positions.collect(types::get);
        Archetype archetype = storage.archetypes.of(Conditions.ids(members.stream()
                .flatMap(member -> Stream.ofNullable(member.component()))
                .filter(type -> !type.sparse)
                .toList()));
        positions.each(position -> values[position] += rows);
        inBatches(rows, count -> {
            RowList placed = place(archetype, count);
            for (TypeReader member : members) {
                ComponentType type = member.component();
                member.read(type != null && type.sparse ? attach(type, count) : placed);
            }
        });
    }

    private void countEmptyTable() {
        if (++emptyTables > MAX_EMPTY_TABLES
                && destination.isForeign()
                && !destination.migrations().keepsEmptyTables()) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "The snapshot has more than " + MAX_EMPTY_TABLES
                            + " archetypes without entities, each of which needs heap.",
                    "If you trust it, restore it with migratedBy(Migrations.none().keepEmptyArchetypes()).");
        }
    }

    /** Brings the batch's entities alive at the end of an archetype. */
    private RowList place(Archetype archetype, int count) {
        int first = archetype.size();
        archetype.reserve(count);
        archetype.extend(count);
        RowList rows = new RowList();
        rows.add(archetype, first);
        int done = 0;
        for (RowList.Stretch stretch : rows.stretches()) {
            MemorySegment.copy(
                    batch,
                    done,
                    stretch.cells().data,
                    ValueLayout.JAVA_INT,
                    (long) stretch.from() * Integer.BYTES,
                    stretch.size());
            in.check(
                    storage.entities.revive(
                            batch, done, stretch.size(), ((Chunk) stretch.cells()).location(stretch.from())),
                    BAD_SLOT);
            done += stretch.size();
        }
        return rows;
    }

    /** Gives the batch's entities one more type, which may be stored otherwise than it was, or with null none. */
    private RowList attach(@Nullable ComponentType type, int count) {
        for (int i = 0; i < count; i++) {
            int slot = pending.requireAlive(batch[i]);
            if (type != null) {
                in.check(storage.locate(type, slot) < 0, "an entity has one component twice");
                addRow(type, slot);
            }
        }
        RowList rows = new RowList();
        for (int i = 0; i < count; i++) {
            rows.add(storage, type == null ? storage.entities.locationAt(batch[i]) : storage.locate(type, batch[i]));
        }
        return rows;
    }

    private void addRow(ComponentType type, int slot) {
        if (type.sparse) {
            SparseTable table = storage.sparse(type);
            table.reserveFor(slot);
            table.reserve(1);
            table.append(slot);
        } else {
            int location = storage.entities.locationAt(slot);
            Chunk chunk = storage.chunks.at(location);
            Archetype source = (Archetype) chunk.table;
            Archetype.Edge edge = storage.archetypes.edge(source, new Archetype.Change(Bits.EMPTY.with(type.id), true));
            source.moveRow(chunk, location & Chunk.ROW_MASK, edge);
        }
    }

    private void readFreeList() {
        for (int left = in.readCount(storage.entities.slots()); left > 0; left--) {
            int slot = in.readInt();
            in.check(storage.entities.isUnused(slot), BAD_SLOT);
            storage.entities.offer(slot);
        }
    }

    private void readEdges(StoredRelation stored) {
        Relation relation = destination.find(stored.relation());
        if (relation == null) {
            for (long ends = 2L * stored.edges(); ends > 0; ends--) {
                var _ = pending.readEntity();
            }
            return;
        }
        if (!relationNames.add(relation.name())) {
            throw Destination.mismatch(
                    "Two of the snapshot's relations would become '" + relation.name() + "'.", "Rename one.");
        }
        EdgeTable edges = new EdgeTable(relation, storage.pool);
        pending.relations.add(edges);
        for (int left = stored.edges(); left > 0; left--) {
            int source = pending.readEntity();
            int target = pending.readEntity();
            if (source == target
                    || edges.target(source) != EdgeTable.NONE
                    || (relation.isHierarchy() && edges.isWithin(source, target))) {
                throw in.damaged("the edge of " + storage.entities.entityAt(source) + " in '"
                        + stored.relation().name() + "' is its second, or closes a cycle");
            }
            edges.link(source, target, 0);
        }
    }

    /** Reads each batch's leading column of integers, and passes its size on. */
    private void inBatches(int rows, IntConsumer action) {
        for (int left = rows; left > 0; left -= batch.length) {
            int count = Math.min(left, batch.length);
            in.readCells(MemorySegment.ofArray(batch), 0, Integer.BYTES, count);
            action.accept(count);
        }
    }
}

package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.snapshot.format.StoredLinks;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.Cells;
import dev.colonnade.memory.IntList;
import dev.colonnade.memory.Raw;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The links of one kind that were read from a snapshot, held beside the world's. The n-th has its record in row n. */
final class LoadedLinks {
    /** The world's links of this kind. */
    final LinkTable own;

    final LinkTable loaded;

    /** Each link's source and target in turn: stored slots, and the world's once an import has added them. */
    private final IntList ends = new IntList();

    private BitSet imported = new BitSet();

    private LoadedLinks(LinkTable own) {
        this.own = own;
        this.loaded = own.newEmpty();
    }

    /** Reads one kind's links into a pending load, or skips them if the world has no place for them. */
    static void read(StoredLinks stored, Destination destination, PendingLoad pending) {
        LinkTable own = destination.find(stored);
        LoadedLinks links = own == null || own.isTransient() ? null : new LoadedLinks(own);
        if (links != null) {
            if (pending.links.stream().anyMatch(earlier -> earlier.own == own)) {
                throw Destination.mismatch(
                        "Two of the snapshot's links would become '" + links.own.link.name() + "'.", "Rename one.");
            }
            pending.links.add(links);
        }
        LinkValues values = links == null ? null : links.loaded.values;
        TypeReader reader = readerOf(stored, values, destination.migrations(), pending);
        for (int first = 0; first < stored.count(); first += Catalog.BATCH_ROWS) {
            int count = Math.min(Catalog.BATCH_ROWS, stored.count() - first);
            for (int i = 0; i < count; i++) {
                int source = pending.readEntity();
                int target = pending.readEntity();
                pending.in.check(source != target, "an entity links to itself");
                if (links != null) {
                    links.ends.add(source);
                    links.ends.add(target);
                }
            }
            RowList rows = new RowList();
            rows.add(
                    links == null || values == null ? new Cells() : links.reserve(values.rows(), first, count),
                    0,
                    count);
            reader.read(rows);
        }
        if (links != null) {
            links.build(pending);
        }
    }

    /** Adds the links to the world's, between the slots of the handles given. {@link #undoImport} takes that back. */
    void importLinks(long[] handles, int slots) {
        for (int i = 0; i < ends.size(); i++) {
            ends.set(i, (int) handles[ends.get(i)]);
        }
        imported = own.addAll(ends, slots);
    }

    void undoImport(int slots) {
        if (!imported.isEmpty()) {
            own.undo(ends, imported, slots);
        }
    }

    void finishImport(long tick) {
        for (int i = 0; i < ends.size(); i += 2) {
            if (own.values != null && loaded.values != null) {
                own.values.copyRow(loaded.values, i / 2, own.lists(false).find(ends.get(i), ends.get(i + 1)));
            }
            own.noteEdit(ends.get(i), ends.get(i + 1), tick);
        }
    }

    void announceImport(Engine engine) {
        for (int i = 0; i < ends.size() && engine.mutator.edgeHooks.watches(own); i += 2) {
            engine.mutator.edgeHooks.related(own, ends.get(i), ends.get(i + 1));
        }
    }

    private static TypeReader readerOf(
            StoredLinks stored, @Nullable LinkValues values, MigrationSpec migrations, PendingLoad pending) {
        StoredType type = stored.values();
        if (values == null) {
            return TypeReader.skipping(type != null ? type : noFields("", 1, stored), pending);
        }
        // Links that have gained a record get its defaults.
        return TypeReader.of(
                type != null ? type : noFields(values.type.name(), values.type.descriptor.version(), stored),
                pending.schema(values.type),
                type != null ? migrations : migrations.withoutConversions(),
                pending);
    }

    private static StoredType noFields(String name, int version, StoredLinks stored) {
        return new StoredType(name, version, false, stored.count(), List.of());
    }

    /** Returns the chunk for a batch's records. Its column of slots holds the sources, which errors name. */
    private Chunk reserve(Table rows, int first, int count) {
        rows.reserve(first + count);
        Chunk chunk = rows.chunkOf(first);
        for (int row = 0; row < count; row++) {
            Raw.setInt(chunk.data, chunk.offset(0, row), ends.get(2 * (first + row)));
        }
        return chunk;
    }

    private void build(PendingLoad pending) {
        var _ = loaded.addAll(ends, pending.storage.entities.slots());
        pending.in.check(loaded.size() == ends.size() / 2, "it holds one link twice");
    }
}

package dev.colonnade.core.snapshot.checkpoint;

import dev.colonnade.core.spi.Image;
import dev.colonnade.core.storage.ChunkStore;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.RowFormat;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.IntArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A copy of the entity table, the archetypes in their order, and the sparse sets. */
final class EntitiesImage implements Image {
    private record Saved(Bits signature, TableImage rows) {}

    private final Storage storage;
    private final ChunkStore store;
    private final EntityTable entities;
    private final List<Saved> archetypes = new ArrayList<>();

    /** By the identity of the format, which is one table's own until that table gains a column. */
    private final Map<RowFormat, TableImage> tables = new HashMap<>();

    private final Map<SparseTable, TableImage> sparseRows = new HashMap<>();
    private final Map<SparseTable, IntArray> sparseLocations = new HashMap<>();

    EntitiesImage(Storage storage, ChunkStore store) {
        this.storage = storage;
        this.store = store;
        this.entities = new EntityTable(storage.pool);
    }

    @Override
    public void prepareCapture() {
        entities.reserveLike(storage.entities);
        storage.tables().forEach(table -> imageOf(table).prepareCapture(table));
        storage.sparseTables().forEach(table -> locationsOf(table).reserveLike(table.locations));
    }

    @Override
    public void capture() {
        entities.copyFrom(storage.entities);
        Set<RowFormat> gone = new HashSet<>(tables.keySet());
        for (Table table : storage.tables()) {
            imageOf(table).capture(table);
            gone.remove(table.format);
        }
        gone.forEach(format -> Objects.requireNonNull(tables.remove(format)).release());
        archetypes.clear();
        storage.archetypes
                .all()
                .forEach(archetype -> archetypes.add(new Saved(archetype.signature, imageOf(archetype))));
        for (SparseTable table : storage.sparseTables()) {
            sparseRows.put(table, imageOf(table));
            locationsOf(table).copyFrom(table.locations);
        }
    }

    @Override
    public void prepareRewind() {
        storage.entities.reserveLike(entities);
        archetypes.forEach(saved -> saved.rows().prepareRewind(storage.archetypes.of(saved.signature())));
        sparseRows.forEach((table, rows) -> {
            rows.prepareRewind(table);
            table.locations.reserveLike(locationsOf(table));
        });
    }

    @Override
    public void rewind() {
        storage.entities.copyFrom(entities);
        storage.memberships.reset();
        storage.archetypes.arrange(archetypes.stream()
                .map(saved -> storage.archetypes.of(saved.signature()))
                .toList());
        archetypes.forEach(saved -> saved.rows().rewind(storage.archetypes.of(saved.signature())));
        for (SparseTable table : storage.sparseTables()) {
            TableImage rows = sparseRows.get(table);
            if (rows == null) {
                table.release();
            } else {
                table.locations.copyFrom(locationsOf(table));
                rows.rewind(table);
            }
        }
    }

    @Override
    public void release() {
        entities.release();
        tables.values().forEach(TableImage::release);
        sparseLocations.values().forEach(IntArray::release);
    }

    private TableImage imageOf(Table table) {
        return tables.computeIfAbsent(table.format, format -> new TableImage(format, store));
    }

    private IntArray locationsOf(SparseTable table) {
        return sparseLocations.computeIfAbsent(table, _ -> new IntArray(storage.pool));
    }
}

package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.Query;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Mix;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Hashes a selection as {@link IdentityHash} does a world, with each entity's own values as its key. A handle counts as
 * its entity's key, so the keys are made first, with all handles blank.
 */
public final class SelectionHash {
    private final Storage storage;
    private final BitSet selected = new BitSet();
    private final long[] keys;
    private long sum;

    private SelectionHash(Storage storage) {
        this.storage = storage;
        this.keys = new long[storage.entities.slots()];
    }

    public static long of(
            Engine engine,
            Query query,
            Predicate<ComponentType> components,
            Predicate<EdgeTable> relations,
            Predicate<LinkTable> links) {
        LiveSelection selection = engine.selections.of(query);
        SelectionHash hash = new SelectionHash(engine.storage);
        selection.forEach(entity -> hash.selected.set(entity.index()));
        List<Schema> types = engine.storage.types.components().stream()
                .filter(components)
                .map(Schema::of)
                .toList();
        try (ValueHash blank = new ValueHash(engine.storage, _ -> 0, true);
                ValueHash keyed = new ValueHash(engine.storage, hash::keyOf, true)) {
            types.forEach(type -> hash.addValues(type, blank, true));
            hash.selected.stream().forEach(slot -> hash.sum += hash.keyIn(slot));
            types.stream()
                    .filter(type -> type.forms().stream().anyMatch(FieldForm::mayHoldHandles))
                    .forEach(type -> hash.addValues(type, keyed, false));
            engine.relations.tables().stream().filter(relations).forEach(hash::addEdges);
            engine.relations.linkTables().stream()
                    .filter(links)
                    .forEach(table -> hash.sum += keyed.ofLinks(table, hash.selected::get, hash::keyIn));
        }
        return hash.sum;
    }

    private void addValues(Schema type, ValueHash values, boolean toKeys) {
        long name = Mix.of(0, type.name());
        storage.forEachChunkOf(Objects.requireNonNull(type.component()), chunk -> {
            for (int row = 0; row < chunk.size; row++) {
                int slot = chunk.entityIndex(row);
                if (selected.get(slot) && toKeys) {
                    keys[slot] += values.of(name, type, chunk, row);
                } else if (selected.get(slot)) {
                    sum += values.of(Mix.of(name, keyIn(slot)), type, chunk, row);
                }
            }
        });
    }

    private void addEdges(EdgeTable edges) {
        long name = Mix.of(1, edges.relation.name());
        selected.stream()
                .forEach(source -> edges.forEachTarget(source, target -> {
                    sum += selected.get(target) ? ValueHash.ofPair(name, keyIn(source), keyIn(target), true) : 0;
                }));
    }

    private long keyOf(long handle) {
        return storage.entities.locationOf(handle) >= 0 && selected.get((int) handle) ? keyIn((int) handle) : 0;
    }

    private long keyIn(int slot) {
        return Mix.of(keys[slot], 1);
    }
}

package dev.colonnade.core.mutation;

import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.TypeUser;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/** A sequence of types to spawn with, in a tree of such sequences, which finds the archetype without a bitset. */
final class SpawnPlan implements TypeUser {
    final List<ComponentType> types;

    /** Whether the types are all different, and neither sparse nor validated. */
    final boolean plain;

    /** The last of the types, or null in the empty plan. */
    private final @Nullable ComponentType last;

    private final Storage storage;
    private final int layoutId;
    private final IntObjectHashMap<SpawnPlan> longer = new IntObjectHashMap<>(2);
    private @Nullable SpawnPlan lastTaken;
    private @Nullable Archetype archetype;

    SpawnPlan(Storage storage, List<ComponentType> types) {
        this.storage = storage;
        this.types = types;
        this.last = types.isEmpty() ? null : types.getLast();
        this.layoutId = types.isEmpty() ? -1 : types.getLast().layout.id();
        this.plain = Set.copyOf(types).size() == types.size()
                && types.stream().noneMatch(type -> type.sparse || type.validated);
    }

    SpawnPlan then(Layout layout) {
        SpawnPlan next = lastTaken;
        return next != null && next.layoutId == layout.id() ? next : branch(layout);
    }

    /** Returns the first column of the plan's last type in a chunk. */
    int lastColumn(Chunk chunk) {
        return chunk.format.firstColumn(Objects.requireNonNull(last));
    }

    Archetype archetype() {
        if (archetype == null || archetype.number < 0) {
            archetype = storage.archetypes.of(
                    Conditions.ids(types.stream().filter(type -> !type.sparse).toList()));
        }
        return archetype;
    }

    @Override
    public void forget(Set<Class<?>> undefined) {
        longer.clear();
        lastTaken = null;
    }

    private SpawnPlan branch(Layout layout) {
        SpawnPlan next = longer.get(layout.id());
        if (next == null) {
            next = new SpawnPlan(
                    storage,
                    Stream.concat(types.stream(), Stream.of(storage.types.component(layout)))
                            .toList());
            longer.put(layout.id(), next);
        }
        lastTaken = next;
        return next;
    }
}

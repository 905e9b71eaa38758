package dev.colonnade.core.storage;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.TypeRegistry;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.SlabPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A world's entities and components. */
public final class Storage implements TypeUser {
    public final TypeRegistry types;
    public final Guard guard = new Guard();
    public final SlabPool pool;

    /** The threads' working memory. Under a budget it is a pool of its own, because its use depends on timing. */
    public final SlabPool scratch;

    public final ChunkStore chunks;
    public final EntityTable entities;
    public final Archetypes archetypes;
    public final FieldIndexes fieldIndexes = new FieldIndexes(this);
    public final Identities identities = new Identities(this);
    public final Indexes indexes;

    /** What the world holds of a larger one, if it is a shard. */
    public @Nullable ShardRegion region;

    /** Which of the sparse tables each entity may be in. */
    public final Memberships memberships;

    private final List<SparseTable> sparseTables = new ArrayList<>();
    private @Nullable SparseTable[] sparseByType = new SparseTable[0];

    public Storage(long budget) {
        types = new TypeRegistry();
        pool = newPool(budget);
        scratch = budget == Long.MAX_VALUE ? pool : newPool(Long.MAX_VALUE);
        chunks = new ChunkStore(pool, true);
        entities = new EntityTable(pool);
        memberships = new Memberships(scratch, sparseTables);
        archetypes = new Archetypes(types, chunks, entities);
        indexes = new Indexes(entities);
    }

    /** Creates an empty storage, in which a snapshot is built up beside a world's entities until it has proved sound. */
    public Storage(Storage world) {
        types = world.types;
        pool = world.pool;
        scratch = world.scratch;
        chunks = world.chunks;
        entities = new EntityTable(pool);
        memberships = new Memberships(scratch, sparseTables);
        archetypes = new Archetypes(types, chunks, entities);
        indexes = new Indexes(entities);
    }

    public boolean hasBudget() {
        return scratch != pool;
    }

    /** Returns the error for a system that needs more working memory than the budget has left. */
    public ColonnadeException scratchRefusal(long excess) {
        return CoreError.OUT_OF_MEMORY.because(
                "A system needs " + Block.align(excess)
                        + " more bytes than the world's budget has left, for rollback copies, events or ordered rows.",
                "Raise memoryBudget, despawn entities, or give the system .rollback(false).");
    }

    /** Replaces all entities by those of a storage that was loaded beside this one, without copying any. */
    public void takeOver(Storage loaded) {
        List<Archetype> order = new ArrayList<>();
        for (Archetype table : loaded.archetypes.all()) {
            order.add(archetypes.of(table.signature));
            order.getLast().takeRows(table);
        }
        archetypes.arrange(order);
        sparseTables.forEach(SparseTable::release);
        for (SparseTable table : loaded.sparseTables) {
            sparse(table.type).takeRows(table);
            sparse(table.type).locations.takeOver(table.locations);
        }
        entities.takeOver(loaded.entities);
        memberships.reset();
    }

    /** Returns the archetypes and then the sparse tables. */
    public List<Table> tables() {
        return Stream.<Table>concat(archetypes.all().stream(), sparseTables.stream())
                .toList();
    }

    /** Visits the chunks that hold a type's values, those of disabled entities too. */
    public void forEachChunkOf(ComponentType type, Consumer<Chunk> action) {
        List<? extends Table> tables = type.sparse ? sparseTables : archetypes.all();
        for (int i = 0; i < tables.size(); i++) {
            Table table = tables.get(i);
            for (int number = 0; table.format.firstColumn(type) > 0 && number < table.chunkCount(); number++) {
                action.accept(table.chunk(number));
            }
        }
    }

    public int entityCount() {
        return archetypes.all().stream().mapToInt(Table::size).sum();
    }

    /** Returns the sparse tables in order of type id. */
    public List<SparseTable> sparseTables() {
        return sparseTables;
    }

    /** Returns a sparse type's table, which it creates on first use. */
    public SparseTable sparse(ComponentType type) {
        SparseTable table = peekSparse(type);
        if (table == null) {
            table = new SparseTable(type, chunks, memberships);
            sparseByType = Arrays.copyOf(sparseByType, Math.max(sparseByType.length, type.id + 1));
            sparseByType[type.id] = table;
            sparseTables.add(table);
            sparseTables.sort(Comparator.comparingInt(each -> each.type.id));
            memberships.renumber();
        }
        return table;
    }

    /** Returns a sparse type's table if it has one. Unlike {@link #sparse}, it is safe on workers. */
    public @Nullable SparseTable peekSparse(ComponentType type) {
        return type.id < sparseByType.length ? sparseByType[type.id] : null;
    }

    /** Removes all sparse values of the entity in a slot. */
    public void removeSparse(int slot) {
        for (int at = memberships.next(slot, 0); at >= 0; at = memberships.next(slot, at + 1)) {
            sparseTables.get(at).remove(slot);
        }
        memberships.remove(slot);
    }

    /** Returns the location of a living entity's row. */
    public int require(long handle) {
        int location = entities.locationOf(handle);
        if (location < 0) {
            throw dead(handle);
        }
        return location;
    }

    /** Returns the location of a living entity's value of a type, or -1. {@code location} is that of its row. */
    public int locate(ComponentType type, int entityIndex, int location) {
        if (type.sparse) {
            return locateSparse(type, entityIndex);
        }
        return type.columns.has(location) ? location : -1;
    }

    /** Returns the location of a slot's value of a sparse type, or -1. The slot need not be in use. */
    public int locateSparse(ComponentType type, int entityIndex) {
        SparseTable table = peekSparse(type);
        return table == null ? -1 : table.locationOf(entityIndex);
    }

    /** Returns the location of the value of a type of the living entity in a slot, or -1. */
    public int locate(ComponentType type, int entityIndex) {
        return locate(type, entityIndex, entities.locationAt(entityIndex));
    }

    /** Builds the value at a location that {@link #locate} gave. */
    public Object read(ComponentType type, int location) {
        return type.layout.codec().readAt(type.columns, location);
    }

    /** Gives every unused chunk back to the pool. */
    public void shrink() {
        archetypes.all().forEach(Table::shrink);
        entities.shrink();
        fieldIndexes.release();
        memberships.reset();
        for (SparseTable table : sparseTables) {
            if (table.size() == 0) {
                table.release();
            }
            table.shrink();
        }
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        if (type == Disabled.class) {
            return Optional.of("Every query depends on it. Leave it out");
        }
        List<ComponentType> component = types.componentsAmong(Set.of(type));
        int holders = tables().stream()
                .filter(table -> hasAny(table, component))
                .mapToInt(Table::size)
                .sum();
        return Optional.of("Despawn the entities that have it (" + holders
                        + ", disabled ones too), or remove it from them")
                .filter(_ -> holders > 0);
    }

    @Override
    public void forget(Set<Class<?>> classes) {
        List<ComponentType> gone = types.componentsAmong(classes);
        fieldIndexes.forget(gone);
        archetypes.arrange(archetypes.all().stream()
                .filter(archetype -> !hasAny(archetype, gone))
                .toList());
        for (ComponentType type : gone) {
            SparseTable table = peekSparse(type);
            if (table != null) {
                table.release();
                sparseTables.remove(table);
                sparseByType[type.id] = null;
                memberships.renumber();
            }
        }
    }

    private static boolean hasAny(Table table, List<ComponentType> components) {
        return components.stream().anyMatch(type -> table.format.firstColumn(type) > 0);
    }

    public static ColonnadeException dead(long handle) {
        return CoreError.DEAD_ENTITY.because(
                Entity.fromLong(handle) + " is not alive in this world.",
                "Check isAlive before using a handle that was kept.");
    }

    private static SlabPool newPool(long budget) {
        return new SlabPool(
                budget,
                bytes -> CoreError.OUT_OF_MEMORY.because(
                        "The world needs " + bytes + " more bytes off the heap, which "
                                + (budget == Long.MAX_VALUE
                                        ? "the system refused."
                                        : "its budget of " + budget + " does not allow."),
                        "Raise memoryBudget, or despawn entities and call shrink(). Nothing was changed."));
    }
}

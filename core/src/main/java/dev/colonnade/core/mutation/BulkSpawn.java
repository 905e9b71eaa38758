package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.loop.BoundFunction;
import dev.colonnade.core.loop.Callback;
import dev.colonnade.core.loop.Cursor;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.storage.Transfer;
import dev.colonnade.core.type.ComponentType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Creates many entities: it fills reserved rows in a generated loop, and only then brings them alive. */
final class BulkSpawn extends Cursor {
    private static final Callback GENERATE = Callback.of(IntFunction.class, Callback.Style.GENERATE);

    private final Storage storage;
    private final Access access;
    private final List<IntFunction<?>> values;
    private final List<BoundFunction> functions = new ArrayList<>();
    private final List<ComponentType> types;
    private final Archetype archetype;
    private final List<SparseTable> sparseTables;
    private final Defaults defaults;

    /** The number of the function that is running. */
    private int running;

    /** Each class, a component or a bundle, has its function. */
    BulkSpawn(Access access, List<Class<?>> classes, List<IntFunction<?>> values) {
        this.storage = access.storage;
        this.access = access;
        this.values = values;
        List<ComponentType> own = new ArrayList<>();
        for (Class<?> type : classes) {
            BoundFunction function =
                    new BoundFunction(storage.types, values.get(functions.size()), GENERATE, List.of(type));
            if (function.required().length < function.components.length || type == Entity.class) {
                throw CoreError.INVALID_ARGUMENT.because(
                        type.getSimpleName() + " does not give every entity the same components.",
                        "Use a component or a bundle without optional members, one batch per combination.");
            }
            functions.add(function);
            own.addAll(List.of(function.components));
        }
        this.defaults = new Defaults(storage, own);
        this.types = defaults.allTypes;
        this.archetype = storage.archetypes.of(
                Conditions.ids(types.stream().filter(each -> !each.sparse).toList()));
        this.sparseTables =
                types.stream().filter(each -> each.sparse).map(storage::sparse).toList();
    }

    void spawn(int count, HookTable hooks) {
        int first = archetype.size();
        storage.guard.enterIteration();
        try {
            reserve(count);
            for (running = 0; running < functions.size(); running++) {
                forEachRun(
                        first,
                        count,
                        (chunk, from, to) ->
                                functions.get(running).run(values.get(running), null, this, chunk, from, to));
            }
            storage.guard.checkOpen();
            reserveSlots(count);
            defaults.fill(archetype, count);
        } catch (RuntimeException | Error e) {
            storage.guard.checkOpen();
            archetype.abandon();
            sparseTables.forEach(Table::abandon);
            throw e;
        } finally {
            storage.guard.leaveIteration();
        }
        archetype.extend(count);
        forEachRun(first, count, (chunk, from, to) -> populate(access, sparseTables, chunk, from, to));
        storage.indexes.outdate(archetype.signature);
        boolean hooked = types.stream().anyMatch(hooks::has);
        for (int row = first; hooked && row < first + count; row++) {
            for (ComponentType type : types) {
                hooks.fire(HookTable.Moment.ADD, type, archetype.chunkOf(row).entityIndex(row & Chunk.ROW_MASK));
            }
        }
    }

    @Override
    public void write(int slot, int at, Object value) {
        ComponentType type = functions.get(running).components[slot];
        SparseTable table = storage.sparse(type);
        int tableRow = table.size() + base + at;
        type.validate(value);
        type.layout.codec().write(table.chunkOf(tableRow), 1, tableRow & Chunk.ROW_MASK, value);
    }

    @Override
    public void validate(int slot, Object value) {
        functions.get(running).components[slot].validate(value);
    }

    private void reserve(int count) {
        storage.entities.checkLimit(count);
        archetype.reserve(count);
        sparseTables.forEach(table -> table.reserve(count));
    }

    /** Comes last, because the generating function may have claimed handles for its commands. */
    private void reserveSlots(int count) {
        storage.entities.reserve(count);
        sparseTables.forEach(table -> storage.entities.forEachUpcoming(count, table::reserveFor));
    }

    /** Brings filled rows alive, each with the next reserved row of every sparse table. */
    static void populate(Access access, List<SparseTable> sparseTables, Chunk chunk, int from, int to) {
        access.storage.entities.populate(chunk, from, to);
        chunk.format.types.forEach(type -> access.stampAdded(type, chunk, from, to));
        for (SparseTable table : sparseTables) {
            for (int row = from; row < to; row++) {
                Chunk sink = table.chunkOf(table.size());
                access.stampAdded(table.type, sink, sink.size, sink.size + 1);
                table.append(chunk.entityIndex(row));
            }
        }
    }

    private void forEachRun(int first, int count, Transfer.Arrival action) {
        for (int row = first; row < first + count; row = (row | Chunk.ROW_MASK) + 1) {
            int chunkStart = row & ~Chunk.ROW_MASK;
            base = chunkStart - first;
            action.arrived(archetype.chunkOf(row), row - chunkStart, Math.min(Chunk.ROWS, first + count - chunkStart));
        }
    }
}

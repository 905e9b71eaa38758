package dev.colonnade.core.pass;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Query;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.loop.BoundFunction;
import dev.colonnade.core.loop.Callback;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.view.RowCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls a lambda for each row, or has a kernel do its work. An update's lambda replaces the row's first value, and its
 * rollback copy and change marks are made here.
 */
public final class LambdaPass extends Pass {
    /** A kernel computes every row of a chunk, which pays unless fewer than one in this many match. */
    private static final int THINNEST_FILTER = 16;

    private final SystemState systemState;
    private final BoundFunction function;
    private final Object body;
    private final List<ComponentType> written;

    /** The written types that have columns, and those of them whose changes are tracked. */
    private final ComponentType[] writtenColumns;

    private ComponentType[] tracked = new ComponentType[0];

    /** The type and the leaf of each of a kernel's columns but the first. */
    private final List<ComponentType> types = new ArrayList<>();

    private final List<Integer> leaves = new ArrayList<>();
    private @Nullable ChunkKernel kernel;

    /** Two per archetype: for its full-size chunks and for a smaller one. Workers race for an entry harmlessly. */
    private @Nullable Offsets[] offsets = new Offsets[0];

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Offsets(int[] ofChunk, int[] ofKernel) {}

    private LambdaPass(SystemBinding system, Query query, BoundFunction function, Object body, int writtenComponents) {
        super(system.declare(query.with(function.required())));
        this.systemState = system.systemState;
        this.function = function;
        this.body = body;
        this.written = List.of(function.components).subList(0, writtenComponents);
        List<ComponentType> dense = new ArrayList<>();
        for (ComponentType type : written) {
            if (!type.sparse) {
                dense.add(type);
            }
        }
        this.writtenColumns = dense.toArray(new ComponentType[0]);
        for (ComponentType type : function.components) {
            for (int leaf = 0; leaf < type.leafCount; leaf++) {
                types.add(type);
                leaves.add(leaf);
            }
        }
    }

    /** Calls a function with each row's values and the context, and stores its result over the first. */
    public static LambdaPass updating(
            SystemBinding system, Query query, Class<?> functionalInterface, Object body, List<Class<?>> types) {
        Callback callback = Callback.of(functionalInterface, Callback.Style.UPDATE);
        BoundFunction function = new BoundFunction(system.engine.storage.types, body, callback, types);
        if (function.firstParameterComponents == 0) {
            throw CoreError.NOT_A_COMPONENT.because(
                    "An update's first type, " + types.getFirst().getSimpleName() + ", holds no component to write.",
                    "Put the written type first.");
        }
        for (Class<?> type : types) {
            system.reads(type);
        }
        system.writes(types.getFirst());
        return new LambdaPass(system, query, function, body, function.firstParameterComponents);
    }

    /** Calls a function with each row's entity, its values and the context. An ordered one needs an {@link OrderedPass}. */
    public static LambdaPass visiting(
            SystemBinding system,
            Query query,
            Class<?> functionalInterface,
            Object body,
            List<Class<?>> types,
            boolean ordered) {
        Callback callback =
                Callback.of(functionalInterface, ordered ? Callback.Style.VISIT_IN_ORDER : Callback.Style.VISIT_ENTITY);
        BoundFunction function = new BoundFunction(system.engine.storage.types, body, callback, types);
        types.forEach(system::reads);
        return new LambdaPass(system, query, function, body, 0);
    }

    /** Returns the components of the lambda's parameters, depth-first. */
    public List<ComponentType> components() {
        return List.of(function.components);
    }

    /** Returns those that its result replaces. */
    public List<ComponentType> written() {
        return written;
    }

    /** Runs a kernel in place of the lambda, or with null the lambda again. */
    public void replaceWith(@Nullable ChunkKernel replacement) {
        // Even a store that changes nothing pays for the collector's barrier.
        if (kernel != replacement) {
            kernel = replacement;
        }
    }

    /** Returns whether a kernel's run is nothing but the kernel on whole chunks, as {@link #runBare} needs. */
    public boolean isBare() {
        return tracked.length == 0 && !matcher.filtersRows;
    }

    /** Runs a kernel that will not call the lambda on a chunk of a list. The thread context need not have been entered. */
    public void runBare(ThreadContext threadContext, ChunkList chunks, int number) {
        Objects.requireNonNull(kernel).run(PassViews.of(threadContext).rows.open(this, chunks.get(number)));
        PassViews.of(threadContext).rows.close();
    }

    /** Shows a chunk of a list to a kernel that changes nothing, if any of its rows match. */
    public void show(ThreadContext threadContext, ChunkList chunks, int number, Object context, ChunkKernel viewer) {
        RowCursor cursor = threadContext.cursors.push();
        try {
            if (cursor.open(matcher, chunks.get(number))) {
                viewer.run(PassViews.of(threadContext).rows.open(this, cursor, context));
            }
        } finally {
            PassViews.of(threadContext).rows.close();
            threadContext.cursors.pop();
        }
    }

    @Override
    public void prepare(WorldInternals internals) {
        int entries = 2 * internals.engine.storage.archetypes.size();
        if (offsets.length < entries) {
            offsets = Arrays.copyOf(offsets, 2 * entries);
        }
        int count = 0;
        for (ComponentType type : writtenColumns) {
            count += type.tracksChanged ? 1 : 0;
        }
        if (count != tracked.length) {
            tracked =
                    Stream.of(writtenColumns).filter(type -> type.tracksChanged).toArray(ComponentType[]::new);
        }
        for (int i = 0; count > 0 && i < internals.threadContexts.size(); i++) {
            internals.threadContexts.get(i).access.before.reserve(tracked);
        }
    }

    @Override
    void runChunk(ThreadContext threadContext, RowCursor cursor, Object context) {
        int size = cursor.chunk().size;
        if (kernel == null || (matcher.filtersRows && cursor.count() * THINNEST_FILTER < size)) {
            super.runChunk(threadContext, cursor, context);
        } else {
            markingChanges(threadContext, cursor, context, 0, size, kernel);
        }
    }

    @Override
    void run(ThreadContext threadContext, RowCursor cursor, Object context) {
        if (kernel == null || !kernel.isSafe()) {
            copyForRollback(threadContext.access, cursor.chunk(), cursor.from, cursor.to);
        }
        if (kernel != null) {
            kernel.lambdaRuns();
        }
        markingChanges(threadContext, cursor, context, cursor.from, cursor.to, null);
    }

    @Override
    void runInOrder(ThreadContext threadContext, RowCursor cursor, Object context) {
        cursor.runInOrder(function, body, context);
    }

    void copyForRollback(Access access, Chunk chunk, int from, int to) {
        for (int i = 0; systemState.undoesWrites && i < writtenColumns.length; i++) {
            if (chunk.format.firstColumn(writtenColumns[i]) > 0) {
                access.journal.save(systemState, chunk, writtenColumns[i], from, to);
            }
        }
    }

    void callLambda(RowCursor cursor, Object context) {
        cursor.run(function, body, context);
    }

    /** Returns how many of a kernel's columns, after the first, belong to the written types. */
    int writtenColumns() {
        int count = 0;
        for (ComponentType type : written) {
            count += type.leafCount;
        }
        return count;
    }

    ComponentType typeOf(int column) {
        return types.get(column - 1);
    }

    int leafOf(int column) {
        return leaves.get(column - 1);
    }

    /** Returns a chunk's own number for one of a kernel's columns, or 0 if it lacks the type. */
    int columnIn(Chunk chunk, int column) {
        int first = column == 0 ? 0 : chunk.format.firstColumn(typeOf(column));
        return first == 0 ? 0 : first + leafOf(column);
    }

    int[] offsetsIn(Chunk chunk) {
        int entry = 2 * ((Archetype) chunk.table).number + (chunk.isFullSize() ? 0 : 1);
        Offsets known = entry < offsets.length ? offsets[entry] : null;
        if (known == null || known.ofChunk != chunk.offsets) {
            int[] found = new int[types.size() + 1];
            for (int column = 0; column < found.length; column++) {
                found[column] = chunk.offsets[columnIn(chunk, column)];
            }
            known = new Offsets(chunk.offsets, found);
            if (entry < offsets.length) {
                offsets[entry] = known;
            }
        }
        return known.ofKernel;
    }

    private void markingChanges(
            ThreadContext threadContext,
            RowCursor cursor,
            Object context,
            int from,
            int to,
            @Nullable ChunkKernel worker) {
        Chunk chunk = cursor.chunk();
        if (tracked.length > 0) {
            threadContext.access.before.capture(tracked, chunk, from, to);
        }
        try {
            if (worker == null) {
                callLambda(cursor, context);
            } else {
                worker.run(PassViews.of(threadContext).rows.open(this, cursor, context));
            }
        } finally {
            PassViews.of(threadContext).rows.close();
            if (tracked.length > 0) {
                threadContext.access.before.stampDifferences(tracked, chunk, from, to, systemState.tick);
            }
        }
    }
}

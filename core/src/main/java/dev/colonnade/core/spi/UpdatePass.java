package dev.colonnade.core.spi;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Query;
import dev.colonnade.core.change.Actor;
import dev.colonnade.core.loop.BoundFunction;
import dev.colonnade.core.loop.Callback;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.view.RowCursor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces each row's first value by a function of its values. The rollback copy and the change marks are made here. */
public final class UpdatePass extends Pass {
    private final Actor actor;
    private final BoundFunction function;
    private final Object body;

    /** The written types that have columns, and those of them whose changes are tracked. */
    private final ComponentType[] written;

    private ComponentType[] tracked = new ComponentType[0];
    private @Nullable ColumnKernel kernel;

    /** Two per archetype: for its full-size chunks and for a smaller one. Workers race for an entry harmlessly. */
    private @Nullable Offsets[] offsets = new Offsets[0];

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Offsets(int[] ofChunk, int[] ofKernel) {}

    private UpdatePass(Participant system, Query query, BoundFunction function, Object body) {
        super(system.declare(query.with(function.required())));
        this.actor = system.actor;
        this.function = function;
        this.body = body;
        this.written = Stream.of(function.slots)
                .limit(function.firstParameterSlots)
                .filter(type -> !type.sparse)
                .toArray(ComponentType[]::new);
    }

    public static UpdatePass of(
            Participant system, Query query, Class<?> functionalInterface, Object body, List<Class<?>> types) {
        Callback callback = Callback.of(functionalInterface, Callback.Style.UPDATE);
        BoundFunction function = new BoundFunction(system.engine.storage.types, body, callback, types);
        if (function.firstParameterSlots == 0) {
            throw CoreError.NOT_A_COMPONENT.because(
                    "An update's first type, " + types.getFirst().getSimpleName() + ", holds no component to write.",
                    "Put the written type first.");
        }
        types.forEach(system::reads);
        system.writes(types.getFirst());
        return new UpdatePass(system, query, function, body);
    }

    /** Says why a {@link ColumnKernel} cannot stand in for the function, if it cannot. */
    public Optional<String> obstacle() {
        for (int slot = 0; slot < function.slots.length; slot++) {
            ComponentType type = function.slots[slot];
            if (type.sparse || function.isOptional(slot)) {
                return Optional.of(type.name() + " is " + (type.sparse ? "sparse" : "optional"));
            }
            if (type.validated && slot < function.firstParameterSlots) {
                return Optional.of(type.name() + " is validated");
            }
        }
        return Optional.empty();
    }

    /** Runs a kernel in place of the function, or with null the function again. A kernel needs no rollback copy. */
    public void replaceWith(@Nullable ColumnKernel replacement) {
        // Even a store that changes nothing pays for the collector's barrier.
        if (kernel != replacement) {
            kernel = replacement;
        }
    }

    /** Returns whether a run is nothing but the kernel on whole chunks, and so can go through {@link #runKernel}. */
    public boolean isBare() {
        return kernel != null && tracked.length == 0 && !matcher.filtersRows;
    }

    /** Works on a chunk of a list that it covers, without a lane. */
    public void runKernel(ChunkList chunks, int number) {
        Chunk chunk = chunks.get(number);
        // Working on a few unused rows is quicker than a scalar loop for the last ones.
        runKernel(chunk, 0, chunk.paddedSize(Objects.requireNonNull(kernel).step()));
    }

    @Override
    public void prepare(Host host) {
        int entries = 2 * host.engine.storage.archetypes.size();
        if (offsets.length < entries) {
            offsets = Arrays.copyOf(offsets, 2 * entries);
        }
        int count = 0;
        for (ComponentType type : written) {
            count += type.tracksChanged ? 1 : 0;
        }
        if (count != tracked.length) {
            tracked = Stream.of(written).filter(type -> type.tracksChanged).toArray(ComponentType[]::new);
        }
        for (int i = 0; count > 0 && i < host.lanes.size(); i++) {
            host.lanes.get(i).access.before.reserve(tracked);
        }
    }

    @Override
    void run(Lane lane, RowCursor cursor, Object context) {
        Chunk chunk = cursor.chunk();
        for (int i = 0; kernel == null && actor.undoesWrites && i < written.length; i++) {
            if (chunk.format.firstColumn(written[i]) > 0) {
                lane.access.journal.save(actor, chunk, written[i], cursor.from, cursor.to);
            }
        }
        if (tracked.length == 0) {
            compute(cursor, context);
            return;
        }
        lane.access.before.capture(tracked, chunk, cursor.from, cursor.to);
        try {
            compute(cursor, context);
        } finally {
            lane.access.before.stampDifferences(tracked, chunk, cursor.from, cursor.to, actor.tick);
        }
    }

    private void compute(RowCursor cursor, Object context) {
        if (kernel == null) {
            cursor.run(function, body, context);
        } else {
            runKernel(cursor.chunk(), cursor.from, cursor.to);
        }
    }

    private void runKernel(Chunk chunk, int from, int to) {
        int entry = 2 * ((Archetype) chunk.table).number + (chunk.isFullSize() ? 0 : 1);
        Offsets known = offsets[entry];
        if (known == null || known.ofChunk != chunk.offsets) {
            known = new Offsets(chunk.offsets, offsetsIn(chunk));
            offsets[entry] = known;
        }
        Objects.requireNonNull(kernel).run(chunk.data, known.ofKernel, from, to);
    }

    private int[] offsetsIn(Chunk chunk) {
        IntStream leaves = Stream.of(function.slots)
                .flatMapToInt(
                        type -> IntStream.range(0, type.leafCount).map(leaf -> chunk.format.firstColumn(type) + leaf));
        return IntStream.concat(leaves, IntStream.of(0))
                .map(column -> chunk.offsets[column])
                .toArray();
    }
}

package dev.colonnade.core.inspect;

import dev.colonnade.core.Entity;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.storage.TickColumns;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.ComponentType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the writes to one component type by their change ticks, so that writing needs no code for it. */
public final class WriteFinder {
    /** Receives one write. */
    public interface Sink {
        void written(String component, Entity entity, String value);
    }

    private final Engine engine;
    private final ComponentType type;

    private WriteFinder(Engine engine, ComponentType type) {
        this.engine = engine;
        this.type = type;
    }

    /** Returns a finder for a component, or for each of a bundle's. It costs nothing until it is started. */
    public static List<WriteFinder> of(WorldInternals internals, Class<?> type) {
        return internals.engine.storage.types.expand(type).stream()
                .map(component -> new WriteFinder(internals.engine, component))
                .toList();
    }

    /** Gives the type its ticks if it has none, which can fail for lack of memory. */
    public void start() {
        if (engine.storage.types.isDefined(type)) {
            TickColumns.trackChanged(engine.storage, type);
        }
    }

    /** Reports the writes that remain of a system's last run. */
    public void findBy(SystemBinding system, Sink sink) {
        find(system.systemState.tick, system.systemState.tick + 1, sink);
    }

    /** Reports the writes made outside systems since the last one began, or since {@link #forgetOutside}. */
    public void findOutside(Sink sink) {
        find(engine.clock.nowWithoutCuts(), engine.clock.now, sink);
    }

    /** Moves the clock on, which sets later writes apart. Systems only compare ticks, so they see no difference. */
    public static void forgetOutside(WorldInternals internals) {
        internals.engine.clock.now += 2;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WriteFinder finder && finder.type == type;
    }

    @Override
    public int hashCode() {
        return type.id;
    }

    private void find(long first, long last, Sink sink) {
        if (!engine.storage.types.isDefined(type)) {
            return;
        }
        if (type.sparse) {
            find(engine.storage.sparse(type), first, last, sink);
            return;
        }
        for (Archetype archetype : engine.storage.archetypes.all()) {
            if (archetype.signature.has(type.id)) {
                find(archetype, first, last, sink);
            }
        }
    }

    private void find(Table table, long first, long last, Sink sink) {
        int column = table.format.firstColumn(type) + type.changedColumn();
        for (int number = 0; number < table.chunkCount(); number++) {
            Chunk chunk = table.chunk(number);
            int rows = chunk.latestTick(column) < first ? 0 : chunk.size;
            for (int row = 0; row < rows; row++) {
                long tick = chunk.tick(column, row);
                if (tick >= first && tick <= last) {
                    Entity entity = engine.storage.entities.entityAt(chunk.entityIndex(row));
                    sink.written(type.name(), entity, WorldSummary.text(engine.storage, type, chunk.location(row)));
                }
            }
        }
    }
}

package dev.colonnade.core.mutation;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Spawns with one or two plain components without building any object, in steps that are each behind an inline barrier. */
@SuppressWarnings("UnusedMethod") // The steps are called through their inline barriers.
final class QuickSpawner {
    private static final InlineBarrier SPAWN_PAIR = InlineBarrier.to(MethodHandles.lookup(), "spawnPair");
    private static final InlineBarrier RESERVE = InlineBarrier.to(MethodHandles.lookup(), "reserve");
    private static final InlineBarrier PLACE = InlineBarrier.to(MethodHandles.lookup(), "place");

    private final Spawner spawner;
    private final Guard guard;
    private final HookTable hooks;

    // Where the components go in the row that was reserved last.
    private int firstColumn;
    private int secondColumn;

    QuickSpawner(Spawner spawner, Guard guard, HookTable hooks) {
        this.spawner = spawner;
        this.guard = guard;
        this.hooks = hooks;
    }

    /** Returns the new handle, or {@link Spawner#UNCLAIMED} if there is more to do than this class can. */
    long trySpawn(Object value) {
        if (!(Shapes.of(Shapes.classOf(value)) instanceof Layout layout)) {
            return Spawner.UNCLAIMED;
        }
        try {
            Chunk chunk = (Chunk) RESERVE.at(layout).invokeExact(this, layout, (Layout) null);
            if (chunk == null) {
                return Spawner.UNCLAIMED;
            }
            layout.write(chunk, firstColumn, chunk.size, value);
            return (long) PLACE.at(layout).invokeExact(this, chunk);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    long trySpawn(Object first, Object second) {
        try {
            return Shapes.of(Shapes.classOf(first)) instanceof Layout a
                    ? (long) SPAWN_PAIR.at(a).invokeExact(this, a, first, second)
                    : Spawner.UNCLAIMED;
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    private long spawnPair(Layout a, Object first, Object second) throws Throwable {
        if (!(Shapes.of(Shapes.classOf(second)) instanceof Layout b)) {
            return Spawner.UNCLAIMED;
        }
        b.codec().check(second);
        Chunk chunk = (Chunk) RESERVE.at(a).invokeExact(this, a, b);
        if (chunk == null) {
            return Spawner.UNCLAIMED;
        }
        int column = secondColumn;
        a.write(chunk, firstColumn, chunk.size, first);
        b.write(chunk, column, chunk.size, second);
        return (long) PLACE.at(a).invokeExact(this, chunk);
    }

    private @Nullable Chunk reserve(Layout first, @Nullable Layout second) {
        if (hooks.any() || hooks.isFiring()) {
            return null;
        }
        guard.checkStructural("spawn");
        SpawnPlan start = spawner.empty.then(first);
        SpawnPlan plan = second == null ? start : start.then(second);
        if (!plan.plain) {
            return null;
        }
        Chunk chunk = spawner.reserve(plan);
        firstColumn = start.lastColumn(chunk);
        secondColumn = plan.lastColumn(chunk);
        return chunk;
    }

    private long place(Chunk chunk) {
        return spawner.place(chunk, Spawner.UNCLAIMED);
    }
}

package dev.colonnade.core.mutation;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ChunkStore;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Spawns with one or two plain components, without building any object. The JIT inlines only small methods, so all but
 * the writing of the records happens behind a handle that it cannot see through.
 */
final class QuickSpawner {
    private static final MethodHandle ADD_ROW = Handles.method(MethodHandles.lookup(), "addRow");

    private final MethodHandle addRow = ADD_ROW;
    private final Spawner spawner;
    private final ChunkStore chunks;
    private final HookTable hooks;

    // Where the last row that was added is, and its components.
    private int location;
    private int firstColumn;
    private int secondColumn;

    QuickSpawner(Spawner spawner, ChunkStore chunks, HookTable hooks) {
        this.spawner = spawner;
        this.chunks = chunks;
        this.hooks = hooks;
    }

    /** Returns the new handle, or {@link Spawner#UNCLAIMED} if there is more to do than this class can. */
    long trySpawn(Object value) {
        if (!(Shapes.of(Shapes.classOf(value)) instanceof Layout layout)) {
            return Spawner.UNCLAIMED;
        }
        layout.codec().check(value);
        long handle = spawnBlank(layout, null);
        if (handle != Spawner.UNCLAIMED) {
            layout.write(chunks.at(location), firstColumn, location & Chunk.ROW_MASK, value);
        }
        return handle;
    }

    long trySpawn(Object first, Object second) {
        if (!(Shapes.of(Shapes.classOf(first)) instanceof Layout a)
                || !(Shapes.of(Shapes.classOf(second)) instanceof Layout b)) {
            return Spawner.UNCLAIMED;
        }
        a.codec().check(first);
        b.codec().check(second);
        long handle = spawnBlank(a, b);
        if (handle != Spawner.UNCLAIMED) {
            Chunk chunk = chunks.at(location);
            int row = location & Chunk.ROW_MASK;
            int column = secondColumn;
            a.write(chunk, firstColumn, row, first);
            b.write(chunk, column, row, second);
        }
        return handle;
    }

    private long spawnBlank(Layout first, @Nullable Layout second) {
        try {
            return (long) addRow.invokeExact(this, first, second);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through ADD_ROW.
    private long addRow(Layout first, @Nullable Layout second) {
        Recipe start = spawner.empty.then(first);
        Recipe recipe = second == null ? start : start.then(second);
        if (!recipe.plain || hooks.any()) {
            return Spawner.UNCLAIMED;
        }
        Chunk chunk = spawner.reserve(recipe);
        location = chunk.location(chunk.size);
        firstColumn = start.lastColumn(chunk);
        secondColumn = recipe.lastColumn(chunk);
        return spawner.place(chunk, Spawner.UNCLAIMED);
    }
}

package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import java.util.List;

/** Creates entities one at a time. */
final class Spawner {
    /** Stands for no handle having been claimed in advance. */
    static final long UNCLAIMED = 0;

    private final Storage storage;
    private final Access access;
    private final HookTable hooks;
    private final Editor editor;
    private final Recipe empty;

    Spawner(Access access, HookTable hooks, Editor editor) {
        this.storage = access.storage;
        this.access = access;
        this.hooks = hooks;
        this.editor = editor;
        this.empty = new Recipe(storage, List.of());
    }

    /** Spawns without building any object if the component is plain, and otherwise returns {@link #UNCLAIMED}. */
    long trySpawn(Object value) {
        if (hooks.any() || !(Shapes.of(Shapes.classOf(value)) instanceof Layout layout)) {
            return UNCLAIMED;
        }
        Recipe recipe = empty.then(layout);
        if (!recipe.plain) {
            return UNCLAIMED;
        }
        Chunk chunk = reserve(recipe);
        layout.codec().write(chunk, 1, chunk.size, value);
        return place(chunk, UNCLAIMED);
    }

    /** As {@link #trySpawn(Object)}, for two. */
    long trySpawn(Object first, Object second) {
        if (hooks.any()
                || !(Shapes.of(Shapes.classOf(first)) instanceof Layout a)
                || !(Shapes.of(Shapes.classOf(second)) instanceof Layout b)) {
            return UNCLAIMED;
        }
        Recipe start = empty.then(a);
        Recipe recipe = start.then(b);
        if (!recipe.plain) {
            return UNCLAIMED;
        }
        b.codec().check(second);
        Chunk chunk = reserve(recipe);
        a.codec().write(chunk, start.lastColumn(chunk), chunk.size, first);
        b.codec().write(chunk, recipe.lastColumn(chunk), chunk.size, second);
        return place(chunk, UNCLAIMED);
    }

    long spawn(Parts parts, long claimed) {
        Recipe recipe = empty;
        for (ComponentType type : parts.types) {
            recipe = recipe.then(type.layout);
        }
        Chunk chunk =
                claimed == UNCLAIMED ? reserve(recipe) : recipe.archetype().nextRow();
        int slot = claimed == UNCLAIMED ? storage.entities.upcoming() : (int) claimed;
        editor.reserveSparse(parts, slot);
        for (int part = 0; part < parts.size(); part++) {
            ComponentType type = parts.types.get(part);
            if (type.sparse) {
                editor.appendSparse(type, slot, parts.values.get(part));
            } else {
                parts.write(part, chunk, chunk.size);
            }
        }
        long handle = place(chunk, claimed);
        for (ComponentType type : parts.types) {
            hooks.fire(HookTable.Moment.ADD, type, slot);
        }
        return handle;
    }

    private Chunk reserve(Recipe recipe) {
        storage.entities.reserve(1);
        return recipe.archetype().nextRow();
    }

    private long place(Chunk chunk, long claimed) {
        if (chunk.format.hasTicks()) {
            chunk.format.types.forEach(type -> access.stampAdded(type, chunk, chunk.size, chunk.size + 1));
        }
        if (claimed == UNCLAIMED) {
            return ((Archetype) chunk.table).spawn(chunk);
        }
        chunk.table.append((int) claimed);
        return claimed;
    }
}

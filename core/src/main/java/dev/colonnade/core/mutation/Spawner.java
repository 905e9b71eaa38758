package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import java.util.List;

/** Creates entities one at a time. */
final class Spawner {
    /** Stands for no handle having been claimed in advance. */
    static final long UNCLAIMED = 0;

    final SpawnPlan empty;
    private final Storage storage;
    private final Access access;
    private final HookTable hooks;
    private final Editor editor;

    Spawner(Access access, HookTable hooks, Editor editor) {
        this.storage = access.storage;
        this.access = access;
        this.hooks = hooks;
        this.editor = editor;
        this.empty = new SpawnPlan(storage, List.of());
    }

    long spawn(ComponentValues parts, long claimed) {
        SpawnPlan plan = empty;
        for (ComponentType type : parts.types) {
            plan = plan.then(type.layout);
        }
        Chunk chunk = claimed == UNCLAIMED ? reserve(plan) : plan.archetype().nextRow();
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

    /** Makes room for an entity, and returns the chunk in which it will have the row after the last. */
    Chunk reserve(SpawnPlan plan) {
        storage.entities.reserve(1);
        return plan.archetype().nextRow();
    }

    /** Brings the entity of a reserved row alive. */
    long place(Chunk chunk, long claimed) {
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

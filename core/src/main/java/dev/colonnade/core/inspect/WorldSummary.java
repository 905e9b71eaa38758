package dev.colonnade.core.inspect;

import dev.colonnade.core.Entity;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.ComponentType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts and describes what a world holds, without changing it. */
public final class WorldSummary {
    /** The size of an archetype, or of one sparse component's table. */
    public record Count(List<String> components, int entities, long bytes) {}

    private final Storage storage;

    public WorldSummary(WorldInternals internals) {
        this.storage = internals.engine.storage;
    }

    public List<Count> archetypes() {
        return storage.archetypes.all().stream().map(WorldSummary::count).toList();
    }

    public List<Count> sparseComponents() {
        return storage.sparseTables().stream().map(WorldSummary::count).toList();
    }

    /** Returns the text of each of an entity's components by its name, or nothing for a dead entity. */
    public Map<String, String> componentsOf(Entity entity) {
        Map<String, String> components = new LinkedHashMap<>();
        int rowLocation = storage.entities.locationOf(entity.toLong());
        for (ComponentType type : storage.types.components()) {
            int location = rowLocation < 0 ? -1 : storage.locate(type, entity.index(), rowLocation);
            if (location >= 0) {
                components.put(type.name(), text(storage, type, location));
            }
        }
        return components;
    }

    /** A record's constructor and {@code toString} are the user's code, and looking must not fail a frame. */
    static String text(Storage storage, ComponentType type, int location) {
        try {
            return String.valueOf(storage.read(type, location).toString());
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return "unreadable: " + e;
        }
    }

    private static Count count(Table table) {
        return new Count(table.format.types.stream().map(ComponentType::name).toList(), table.size(), table.bytes());
    }
}

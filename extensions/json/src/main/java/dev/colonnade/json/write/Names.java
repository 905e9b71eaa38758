package dev.colonnade.json.write;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.json.SceneError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The names in a written scene. An entity gets a number only if something points at it, so they are handed out last. */
public final class Names {
    private final World world;
    private final Set<Entity> written = new HashSet<>();
    private final Set<String> given;
    private final boolean cutsLooseEnds;
    private final Map<Entity, String> names = new HashMap<>();
    private final Set<Entity> pointedAt = new HashSet<>();
    private int lastNumber;

    public Names(World world, List<Entity> entities, Map<String, Entity> given, boolean cutsLooseEnds) {
        this.world = world;
        this.given = given.keySet();
        this.cutsLooseEnds = cutsLooseEnds;
        for (Entity entity : entities) {
            if (!written.add(entity)) {
                throw CoreError.INVALID_ARGUMENT.because(entity + " is listed twice.", "List each entity once.");
            }
        }
        if (given.containsKey("")) {
            throw CoreError.INVALID_ARGUMENT.because("A name is empty, which stands for no entity.", "Give another.");
        }
        new TreeMap<>(given).forEach((name, entity) -> names.putIfAbsent(entity, name));
    }

    boolean isWritten(Entity entity) {
        return written.contains(entity);
    }

    /** Returns the future name of what a field, an edge or a link points at, or nothing if that is dead or cut off. */
    Optional<Supplier<String>> pointAt(Entity target, Entity source, String through) {
        if (!world.isAlive(target)) {
            return Optional.empty();
        }
        if (isWritten(target) || names.containsKey(target)) {
            pointedAt.add(target);
            return Optional.of(() -> Objects.requireNonNull(names.get(target)));
        }
        if (cutsLooseEnds) {
            return Optional.empty();
        }
        throw SceneError.LOOSE_END.because(
                source + " points at " + target + " through " + through + ", but that entity is not written.",
                "Write it too, give it a name with naming(...), or leave it out with cuttingLooseEnds().");
    }

    /** Returns an entity's name, if it needs one. Call it in the order of the text, after every {@link #pointAt}. */
    Optional<String> settle(Entity entity) {
        if (pointedAt.contains(entity) && !names.containsKey(entity)) {
            do {
                lastNumber++;
            } while (given.contains("e" + lastNumber));
            names.put(entity, "e" + lastNumber);
        }
        return Optional.ofNullable(names.get(entity));
    }
}

package dev.colonnade.core.command;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One recorded change. */
@SuppressWarnings("ArrayRecordComponent") // Each array is a private copy, and commands are never compared.
sealed interface Command {
    record Spawn(long claimed, Object[] components) implements Command {}

    record SpawnLater(@Nullable Consumer<Entity> onSpawn, Object[] components) implements Command {}

    record Run(Consumer<World> action) implements Command {}

    /** A change to one entity. */
    sealed interface Aimed extends Command {
        Entity entity();
    }

    record Despawn(Entity entity) implements Aimed {}

    record Put(Entity entity, Object component) implements Aimed {}

    record Remove(Entity entity, Class<?> type) implements Aimed {}

    record Update<T>(Entity entity, Class<T> type, UnaryOperator<T> function) implements Aimed {
        void applyTo(World world) {
            world.set(entity, function.apply(world.get(entity, type)));
        }
    }

    record Relate(Entity entity, Relation relation, Entity target) implements Aimed {}

    record Unrelate(Entity entity, Relation relation) implements Aimed {}
}

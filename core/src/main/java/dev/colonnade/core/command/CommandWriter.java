package dev.colonnade.core.command;

import dev.colonnade.core.Commands;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import dev.colonnade.memory.Varargs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Records commands. A subclass says when that is allowed, and when they are played. */
public abstract sealed class CommandWriter implements Commands permits StandaloneBuffer, SystemCommands {
    final List<Command> commands = new ArrayList<>();

    /** Throws if no command can be recorded now. */
    abstract void beforeRecording();

    /** Returns the handle of an entity to come. */
    abstract long claim();

    @Override
    public final Entity spawn(Object... components) {
        Object[] copy = copy(components);
        beforeRecording();
        long claimed = claim();
        commands.add(new Command.Spawn(claimed, copy));
        return Entity.fromLong(claimed);
    }

    @Override
    public final void spawnLater(Object... components) {
        record(new Command.SpawnLater(null, copy(components)));
    }

    @Override
    public final void spawnLater(Consumer<Entity> onSpawn, Object... components) {
        record(new Command.SpawnLater(Objects.requireNonNull(onSpawn, "onSpawn"), copy(components)));
    }

    @Override
    public final void despawn(Entity entity) {
        Objects.requireNonNull(entity, "entity");
        record(new Command.Despawn(entity));
    }

    @Override
    public final void set(Entity entity, Object component) {
        Objects.requireNonNull(entity, "entity");
        Objects.requireNonNull(component, "component");
        record(new Command.Put(entity, component));
    }

    @Override
    public final void remove(Entity entity, Class<?> type) {
        Objects.requireNonNull(entity, "entity");
        Objects.requireNonNull(type, "type");
        record(new Command.Remove(entity, type));
    }

    @Override
    public final <T> void update(Entity entity, Class<T> type, UnaryOperator<T> function) {
        Objects.requireNonNull(entity, "entity");
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(function, "function");
        record(new Command.Update<>(entity, type, function));
    }

    @Override
    public final void relate(Entity source, Relation relation, Entity target) {
        Objects.requireNonNull(source, "source");
        Objects.requireNonNull(relation, "relation");
        Objects.requireNonNull(target, "target");
        record(new Command.Relate(source, relation, target));
    }

    @Override
    public final void unrelate(Entity source, Relation relation) {
        Objects.requireNonNull(source, "source");
        Objects.requireNonNull(relation, "relation");
        record(new Command.Unrelate(source, relation));
    }

    @Override
    public final void run(Consumer<World> action) {
        Objects.requireNonNull(action, "action");
        record(new Command.Run(action));
    }

    private static Object[] copy(Object[] components) {
        return Varargs.copy(components, "components").toArray();
    }

    private void record(Command command) {
        beforeRecording();
        commands.add(command);
    }
}

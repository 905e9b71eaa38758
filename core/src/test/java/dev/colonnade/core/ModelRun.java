package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Ash;
import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Fuse;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.facade.WorldFacade;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.TickColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Applies each {@link Operation} to a world and to its {@link WorldModel}. */
final class ModelRun implements AutoCloseable {
    private static final IntField X = Component.of(Point.class).intField("x");

    final World world = ModelTypes.newWorld(World.builder());
    final WorldModel model = new WorldModel();

    private final List<Subscription> hooks = new ArrayList<>();
    private final Map<WorldModel.Call, Integer> calls = new HashMap<>();

    private record Moody(Point point, Mood mood) implements Bundle {}

    void apply(Operation operation) {
        Picker pick = new Picker(model, new SplittableRandom(operation.seed()));
        Entity entity = pick.entity();
        Relation relation = pick.oneOf(ModelTypes.RELATIONS);
        switch (operation.kind()) {
            case SPAWN -> spawn(pick.values());
            case SPAWN_MANY -> spawnMany(pick.count(), pick.below(3));
            case SET -> set(entity, pick.value());
            case SET_INVALID ->
                assertRefused(
                        CoreError.INVALID_VALUE, () -> world.select(Query.all()).set(new Health(-1)));
            case REMOVE -> remove(entity, pick.componentOrBundle());
            case DESPAWN -> {
                assertThat(world.despawn(entity)).isEqualTo(model.isAlive(entity));
                model.despawn(List.of(entity));
            }
            case RELATE -> relate(entity, relation, pick.entity());
            case UNRELATE ->
                assertThat(world.edges(relation).unrelate(entity))
                        .isEqualTo(model.edges(relation).remove(entity) != null);
            case REORDER -> reorder(entity, pick);
            case QUERY -> select(pick.filter(), _ -> {});
            case WRITE_COLUMNS -> writeColumns();
            case BATCH_SET -> {
                Object value = pick.value();
                select(pick.filter(), all -> all.set(value)).forEach(each -> model.set(each, value));
            }
            case BATCH_REMOVE -> {
                Class<?> type = pick.componentOrBundle();
                select(pick.filter(), all -> all.remove(type)).forEach(each -> model.remove(each, type));
            }
            case BATCH_DESPAWN -> model.despawn(select(pick.filter(), Selection::despawn));
            case COMMANDS -> commands(pick);
            case TOGGLE_HOOKS -> toggleHooks();
            case TRACK_CHANGES -> track(pick.component(), pick.below(2) == 0);
            case CLEAR -> {
                world.clear();
                model.despawn(model.entities.keySet());
            }
            case SHRINK -> world.shrink();
        }
        assertThat(calls).as("hook calls of %s", operation).isEqualTo(model.calls);
        calls.clear();
        model.calls.clear();
    }

    @Override
    public void close() {
        world.close();
    }

    private void spawn(Object[] values) {
        Entity entity = switch (values.length) {
            case 1 -> world.spawn(values[0]);
            case 2 -> world.spawn(values[0], values[1]);
            default -> world.spawn(values);
        };
        model.spawn(entity, values);
    }

    /** Each entity's {@code x} is its number in the batch, which is how the model learns its handle. */
    private void spawnMany(int count, int shape) {
        IntFunction<Point> points = i -> new Point(i, 1);
        IntFunction<Mood> moods = i -> List.of(Mood.values()).get(i / 5 % 3);
        switch (shape) {
            case 0 -> world.spawnMany(count, Point.class, points);
            case 1 -> world.spawnMany(count, Body.class, Picker::body);
            default -> world.spawnMany(count, Moody.class, i -> new Moody(points.apply(i), moods.apply(i)));
        }
        Entity[] handles = new Entity[count];
        world.select(Query.all()).forEach(Point.class, (entity, point) -> {
            if (!model.isAlive(entity)) {
                handles[point.x()] = entity;
            }
        });
        for (int i = 0; i < count; i++) {
            model.spawn(handles[i], shape == 1 ? Picker.body(i) : points.apply(i));
            if (shape == 2) {
                model.set(handles[i], moods.apply(i));
            }
        }
    }

    private void set(Entity entity, Object value) {
        if (model.isAlive(entity)) {
            world.set(entity, value);
            model.set(entity, value);
        } else {
            assertRefused(CoreError.DEAD_ENTITY, () -> world.set(entity, value));
        }
    }

    private void remove(Entity entity, Class<?> type) {
        if (model.isAlive(entity)) {
            assertThat(world.remove(entity, type)).isEqualTo(model.remove(entity, type));
        } else {
            assertRefused(CoreError.DEAD_ENTITY, () -> world.remove(entity, type));
        }
    }

    private void relate(Entity source, Relation relation, Entity target) {
        Runnable edit = () -> world.edges(relation).relate(source, target);
        if (!model.isAlive(source) || !model.isAlive(target)) {
            assertRefused(CoreError.DEAD_ENTITY, edit);
        } else if (!model.allows(source, relation, target)) {
            assertRefused(CoreError.INVALID_EDGE, edit);
        } else {
            edit.run();
            model.relate(source, relation, target);
        }
    }

    private void reorder(Entity parent, Picker pick) {
        if (model.isAlive(parent)) {
            List<Entity> children = new ArrayList<>(model.sources(Relation.PARENT, parent));
            Collections.shuffle(children, pick.random());
            world.hierarchy().reorder(parent, children);
            children.forEach(model.edges(Relation.PARENT)::remove);
            children.forEach(child -> model.relate(child, Relation.PARENT, parent));
        }
    }

    /** Checks a selection against the model, changes it, and returns the entities that it had. */
    private List<Entity> select(Picker.Filter filter, Consumer<Selection> change) {
        List<Entity> expected =
                model.entities.keySet().stream().filter(filter.test()).toList();
        Selection selection = world.select(filter.query());
        assertThat(selection.count()).as("%s", filter.query()).isEqualTo(expected.size());
        assertThat((Object) new HashSet<>(selection.entities())).isEqualTo(new HashSet<>(expected));
        change.accept(selection);
        return expected;
    }

    private void writeColumns() {
        world.select(Query.all().write(Point.class).includingDisabled()).columns(rows -> {
            IntColumn x = rows.write(X);
            for (int row = 0; row < rows.size(); row++) {
                x.set(row, x.get(row) + rows.entity(row).index());
            }
        });
        model.entities.forEach((entity, components) -> {
            if (components.get(Point.class) instanceof Point(int x, float y)) {
                components.put(Point.class, new Point(x + entity.index(), y));
            }
        });
    }

    /** The model changes as each command is recorded, and the world only at the end. */
    private void commands(Picker pick) {
        CommandBuffer buffer = world.newCommandBuffer();
        long skipped = world.stats().skippedCommands();
        for (int left = pick.below(12); left > 0; left--) {
            Entity entity = pick.entity();
            if (!model.isAlive(entity)) {
                buffer.set(entity, pick.value());
                skipped++;
            } else {
                command(buffer, entity, pick);
            }
        }
        buffer.apply();
        assertThat(world.stats().skippedCommands()).isEqualTo(skipped);
    }

    private void command(Commands commands, Entity entity, Picker pick) {
        Object[] values = pick.values();
        Object value = pick.value();
        Class<?> type = pick.componentOrBundle();
        Relation relation = pick.oneOf(ModelTypes.RELATIONS);
        Entity target = pick.entity();
        int kind = pick.below(6);
        if (kind == 0) {
            commands.despawn(entity);
            model.despawn(List.of(entity));
        } else if (kind == 1) {
            commands.set(entity, value);
            model.set(entity, value);
        } else if (kind == 2) {
            commands.remove(entity, type);
            model.remove(entity, type);
        } else if (kind == 3 && model.isAlive(target) && model.allows(entity, relation, target)) {
            commands.relate(entity, relation, target);
            model.relate(entity, relation, target);
        } else if (kind == 4 && model.components(entity).get(Point.class) instanceof Point(int x, float y)) {
            commands.update(entity, Point.class, point -> new Point(point.x() + 1, point.y()));
            model.set(entity, new Point(x + 1, y));
        } else {
            model.spawn(commands.spawn(values), values);
        }
    }

    private void toggleHooks() {
        hooks.forEach(Subscription::unsubscribe);
        hooks.clear();
        model.hooked = !model.hooked;
        if (model.hooked) {
            for (Class<?> type : ModelTypes.COMPONENTS) {
                hooks.add(world.hooks().onAdd(type, recorder("add")));
                hooks.add(world.hooks().onRemove(type, recorder("remove")));
                hooks.add(world.hooks().onDespawn(type, recorder("despawn")));
            }
            hooks.add(world.hooks().onRemove(Fuse.class, (entity, _) -> world.set(entity, new Ash())));
        }
    }

    private BiConsumer<Entity, Object> recorder(String hook) {
        return (entity, value) -> calls.merge(new WorldModel.Call(hook, entity, value), 1, Integer::sum);
    }

    /** Lays the rows out anew, as a system's first {@code added} or {@code changed} term does. */
    private void track(Class<?> component, boolean added) {
        Storage storage = ((WorldFacade) world).engine.storage;
        if (added) {
            TickColumns.trackAdded(storage, storage.types.component(component));
        } else {
            TickColumns.trackChanged(storage, storage.types.component(component));
        }
    }
}

package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Ash;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HooksTest extends WorldFixture {
    private final Hooks hooks = world.hooks();
    private final List<String> log = new ArrayList<>();

    @Test
    void hooksFireInOrderAndRemovalHooksStillReadTheOldValue() {
        hooks.onRemove(
                Health.class,
                (entity, _) ->
                        log.add("remove " + world.get(entity, Health.class).points()));
        hooks.onDespawn(Health.class, (_, health) -> log.add("despawn " + health.points()));
        hooks.onAdd(Health.class, (_, health) -> log.add("add " + health.points()));
        hooks.onAdd(Health.class, (_, _) -> log.add("again"));
        Entity entity = world.spawn(new Health(1));
        world.set(entity, new Health(2));
        world.remove(entity, Health.class);
        world.set(entity, new Health(3));
        world.clear();

        assertThat(log).containsExactly("add 1", "again", "remove 2", "add 3", "again", "despawn 3", "remove 3");
    }

    @Test
    void hookListIsCopiedAtDispatch() {
        List<Subscription> later = new ArrayList<>();
        hooks.onAdd(Tag.class, (_, _) -> later.forEach(Subscription::unsubscribe));
        later.add(hooks.onAdd(Tag.class, (_, _) -> log.add("called")));
        world.spawn(new Tag());
        world.spawn(new Tag());

        assertThat(log).containsExactly("called");
    }

    @Test
    void componentAddedByARemovalHookIsKept() {
        hooks.onRemove(Tag.class, (entity, _) -> world.set(entity, new Health(5)));
        Entity entity = world.spawn(new Tag());
        world.remove(entity, Tag.class);

        assertThat(world.has(entity, Tag.class)).isFalse();
        assertThat(world.get(entity, Health.class)).isEqualTo(new Health(5));
        assertThat(with(Health.class).entities()).containsExactly(entity);
    }

    @Test
    void removalHookMayDespawnItsOwnEntity() {
        Entity doomed = world.spawn(new Point(1, 2), new Tag());
        Entity other = world.spawn(new Point(3, 4), new Tag());
        hooks.onRemove(Point.class, (entity, _) -> log.add("despawned " + world.despawn(entity)));
        world.remove(doomed, Point.class);

        assertThat(log).containsExactly("despawned true");
        assertThat(with().entities()).containsExactly(other);
        assertThat(world.get(other, Point.class)).isEqualTo(new Point(3, 4));
    }

    @Test
    void hookMaySpawnWhileASlotIsBeingFreed() {
        CommandBuffer commands = world.newCommandBuffer();
        List<Entity> promised = new ArrayList<>();
        hooks.onRemove(Tag.class, (_, _) -> promised.add(commands.spawn()));
        hooks.onRemove(Tag.class, (_, _) -> promised.add(world.spawn()));
        Entity marked = world.spawn(new Tag());
        commands.despawn(marked);
        commands.apply();

        assertThat(promised).hasSize(2).doesNotContain(marked);
        assertThat(with().entities()).containsExactlyInAnyOrderElementsOf(promised);
    }

    @Test
    void hookMayEditAnEntityThatItHasJustSpawned() {
        hooks.onAdd(Tag.class, (parent, _) -> {
            Entity child = world.spawn(new Point(1, 1), new Ash());
            world.set(child, new Point(2, 2));
            world.remove(child, Ash.class);
            world.hierarchy().attach(child, parent);
        });
        Entity child = world.hierarchy().children(world.spawn(new Tag())).getFirst();

        assertThat(world.get(child, Point.class)).isEqualTo(new Point(2, 2));
        assertThat(world.has(child, Ash.class)).isFalse();
    }

    @Test
    void hookThatRemovesAndSetsAComponentLeavesTheLastValue() {
        Entity single = world.spawn(new Health(1));
        Entity batched = world.spawn(new Point(1, 1));
        hooks.onAdd(Tag.class, (_, _) -> {
            world.remove(single, Health.class);
            world.set(single, new Health(2));
            world.set(single, new Health(3));
            with().remove(Point.class);
            world.set(batched, new Point(2, 2));
        });
        world.spawn(new Tag());

        assertThat(world.get(single, Health.class)).isEqualTo(new Health(3));
        assertThat(world.get(batched, Point.class)).isEqualTo(new Point(2, 2));
    }

    @Test
    void counterKeptByHooksLosesNoCountWhileChangesAreQueued() {
        Entity counter = world.spawn(new Health(0));
        Runnable count = () ->
                world.set(counter, new Health(world.get(counter, Health.class).points() + 1));
        hooks.onAdd(Ash.class, (_, _) -> count.run());
        hooks.onAdd(Tag.class, (_, _) -> {
            world.spawn(new Ash());
            count.run();
            world.spawn(new Ash());
        });
        world.spawn(new Tag());

        assertThat(world.get(counter, Health.class)).isEqualTo(new Health(3));
    }

    @Test
    void queuedChangeIsDroppedIfItsEntityHasDiedByThen() {
        Entity other = world.spawn();
        hooks.onRemove(Tag.class, (entity, _) -> {
            world.set(entity, new Ash());
            world.remove(entity, Point.class);
            world.hierarchy().attach(entity, other);
            world.hierarchy().attach(other, entity);
            world.hierarchy().reorder(entity, List.of());
        });
        world.despawn(world.spawn(new Tag()));

        assertThat(with().entities()).containsExactly(other);
        assertThat(world.hierarchy().parent(other)).isEmpty();
    }

    @Test
    void longCascadeOfHooksNeedsNoStack() {
        hooks.onAdd(Health.class, (_, health) -> {
            if (health.points() > 0) {
                world.spawn(new Health(health.points() - 1));
            }
        });
        world.spawn(new Health(20_000));

        assertThat(alive()).isEqualTo(20_001);
    }

    @Test
    void throwingHookStopsNothingAndIsReportedAtTheEnd() {
        spawnPoints(3);
        hooks.onRemove(Point.class, (_, point) -> {
            throw new IllegalStateException("at " + point.x());
        });
        hooks.onRemove(Point.class, (_, _) -> log.add("called"));

        assertThat(assertRefused(CoreError.HOOK_FAILED, world::clear, "at 0").getSuppressed())
                .hasSize(2);
        assertThat(log).hasSize(3);
        assertThat(alive()).isZero();
    }
}

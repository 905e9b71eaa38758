package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ObserversTest {
    record Life(int points) {}

    record Bar(int points) {}

    record Clicked() {}

    private final World world = World.create();
    private final Hooks hooks = world.hooks();
    private final List<Object> log = new ArrayList<>();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void onSetFollowsOnAddAndEndsWithItsSubscription() {
        Subscription set = hooks.onSet(Life.class, (_, life) -> log.add("set " + life.points()));
        hooks.onAdd(Life.class, (_, life) -> log.add("add " + life.points()));
        Entity entity = world.spawn(new Life(1));
        world.set(entity, new Life(2));
        set.unsubscribe();
        world.set(entity, new Life(3));

        assertThat(log).containsExactly("add 1", "set 1", "set 2");
    }

    @Test
    void hooksThatClampOrKeepEachOtherInStepComeToRest() {
        Entity entity = world.spawn(new Life(1), new Bar(1));
        hooks.onSet(Life.class, (_, life) -> log.add(life.points()));
        hooks.onSet(Life.class, (each, life) -> world.set(each, new Life(Math.min(life.points(), 100))));
        hooks.onSet(Life.class, (each, life) -> world.set(each, new Bar(life.points())));
        hooks.onSet(Bar.class, (each, bar) -> world.set(each, new Life(bar.points())));
        world.set(entity, new Life(250));

        assertThat(log).containsExactly(250, 100);
        assertThat(world.get(entity, Bar.class)).isEqualTo(new Bar(100));
    }

    @Test
    void hooksMayTakeAThousandRoundsMoreThanThereAreSlots() {
        Entity entity = world.spawn(new Life(0));
        hooks.onSet(Life.class, (each, life) -> world.set(each, new Life(Math.max(life.points() - 1, 0))));
        world.set(entity, new Life(1000));
        assertThat(world.get(entity, Life.class)).isEqualTo(new Life(0));
        assertRefused(CoreError.HOOK_FAILED, () -> world.set(entity, new Life(1001)), "keep setting each other off");
    }

    @Test
    void aWriteDuringAnIterationIsReportedAfterItEvenIfItThrows() {
        world.spawnMany(3, Life.class, Life::new);
        hooks.onSet(Life.class, (entity, _) -> world.despawn(entity));
        assertRefused(
                CoreError.DEAD_ENTITY,
                () -> world.select(Query.all())
                        .forEach(
                                Life.class,
                                (entity, life) -> world.set(life.points() < 2 ? entity : Entity.NONE, new Life(9))));

        assertThat(world.stats().entities()).isEqualTo(1);
    }

    @Test
    void anEventBubblesOnlyIfAskedAndUntilItIsStopped() {
        Entity window = world.spawn();
        Entity panel = world.spawn(Prefab.of(new Bar(0)).relate(Relation.PARENT, window));
        Entity button = world.spawn(Prefab.of().relate(Relation.PARENT, panel));
        hooks.on(Clicked.class, (entity, _, trigger) -> {
            if (world.has(entity, Bar.class) && trigger.origin().equals(button)) {
                trigger.stop();
            }
        });
        hooks.on(Clicked.class, (entity, _) -> log.add(entity));
        world.trigger(button, new Clicked());
        world.trigger(button, new Clicked(), Relation.PARENT);
        world.trigger(panel, new Clicked(), Relation.PARENT);

        assertThat(log).containsExactly(button, button, panel, panel, window);
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.trigger(button, new Clicked(), Relation.of("likes")));
        assertRefused(CoreError.DEAD_ENTITY, () -> world.trigger(Entity.NONE, new Clicked()));
        assertRefused(
                CoreError.STRUCTURAL_CHANGE,
                () -> world.select(Query.all()).forEach(entity -> world.trigger(entity, new Clicked())),
                "commands().trigger");
    }

    @Test
    void aHookMayTriggerAtAnEntityThatIsGoingOrComing() {
        Entity parent = world.spawn();
        Entity child = world.spawn(Prefab.of(new Life(1)).relate(Relation.PARENT, parent));
        Entity[] heir = {Entity.NONE};
        hooks.on(Clicked.class, (entity, _) -> log.add(entity));
        hooks.onDespawn(Life.class, (entity, _) -> {
            world.trigger(entity, new Clicked(), Relation.PARENT);
            heir[0] = world.spawn();
            world.trigger(heir[0], new Clicked());
        });
        world.despawn(child);

        assertThat(log).containsExactly(child, parent, heir[0]);
    }

    @Test
    void aDespawnHookSavesTheChildrenThatItDetachesOrMoves() {
        Hierarchy tree = world.hierarchy();
        Prefab crew = Prefab.of(new Bar(1)).child(Prefab.of(new Bar(2)));
        Entity raft = world.spawn();
        hooks.onRemove(Bar.class, (_, bar) -> log.add(bar.points()));
        hooks.onDespawn(Life.class, (ship, _) -> {
            tree.detach(tree.children(ship).get(0));
            tree.attach(tree.children(ship).get(1), raft);
        });
        Prefab ship = Prefab.of(new Life(0)).child(crew).child(crew).child(crew);
        world.despawn(world.spawn(ship));
        world.spawn(ship);
        world.select(Query.all().with(Life.class)).despawn();

        assertThat(log).containsExactly(2, 1, 2, 1);
        assertThat(tree.descendants(raft)).hasSize(4);
        assertThat(world.stats().entities()).isEqualTo(9);
    }

    @Test
    void detachingAChildWhoseOwnDespawnHookHasRunIsAnError() {
        Entity ship = world.spawn(Prefab.of(new Life(0)).child(Prefab.of().child(Prefab.of(new Life(1)))));
        hooks.onDespawn(Life.class, (entity, life) -> {
            if (life.points() == 0) {
                world.hierarchy().children(entity).forEach(world.hierarchy()::detach);
            }
        });

        assertRefused(CoreError.HOOK_FAILED, () -> world.despawn(ship), "too late");
        assertThat(world.stats().entities()).isZero();
    }
}

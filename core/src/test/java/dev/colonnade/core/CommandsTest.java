package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CommandsTest extends WorldFixture {
    private final CommandBuffer commands = world.newCommandBuffer();

    @Test
    void spawnReturnsTheFinalHandleWhichComesAliveAtPlayback() {
        Entity parent = commands.spawn();
        Entity child = commands.spawn(new Point(1, 1));
        commands.set(child, new Tag());
        commands.relate(child, Relation.PARENT, parent);
        assertThat(world.isAlive(child)).isFalse();
        assertThat(world.spawn()).isNotIn(parent, child);
        commands.apply();

        assertThat(with(Point.class, Tag.class).entities()).containsExactly(child);
        assertThat(world.hierarchy().children(parent)).containsExactly(child);
    }

    @Test
    void spawnLaterCallsBackWithALivingHandle() {
        List<Point> seen = new ArrayList<>();
        commands.spawnLater(entity -> seen.add(world.get(entity, Point.class)), new Point(1, 2));
        commands.spawnLater(new Point(3, 4));
        commands.apply();

        assertThat(seen).containsExactly(new Point(1, 2));
        assertThat(alive()).isEqualTo(2);
    }

    @Test
    void spawnLaterCallsBackARecordAndDoesNotStoreIt() {
        record Collector(List<Entity> seen) implements Consumer<Entity> {
            @Override
            public void accept(Entity entity) {
                seen.add(entity);
            }
        }
        List<Entity> seen = new ArrayList<>();
        commands.spawnLater(new Collector(seen), new Point(1, 2), new Tag());
        commands.apply();

        assertThat(seen).hasSize(1);
        assertThat(world.componentsOf(seen.getFirst())).hasSize(2);
    }

    @Test
    void everyFormOfSpawnStoresAllThatItIsGiven() {
        record Third(int value) {}
        record Fourth(long value) {}
        record Fifth(String value) {}
        Point a = new Point(1, 2);
        Object b = new Health(2);
        Object c = new Third(3);
        Object d = new Fourth(4);
        Object e = new Fifth("5");
        Object f = new Tag();
        world.spawn(a, b);
        world.spawn(a, b, c);
        world.spawn(a, b, c, d);
        world.spawn(a, b, c, d, e);
        world.spawn(a, b, c, d, e, f);
        commands.spawn(a, b);
        commands.spawn(a, b, c);
        commands.spawn(a, b, c, d);
        commands.spawn(a, b, c, d, e);
        commands.spawn(a, b, c, d, e, f);
        commands.spawnLater(a, b);
        commands.spawnLater(a, b, c);
        commands.spawnLater(a, b, c, d);
        commands.spawnLater(a, b, c, d, e);
        commands.spawnLater(a, b, c, d, e, f);
        commands.apply();

        List<Object> values = List.of(a, b, c, d, e, f);
        for (int i = 0; i < values.size(); i++) {
            Class<?> type = values.get(i).getClass();
            assertThat(with(type).entities())
                    .<Object>map(entity -> world.get(entity, type))
                    .hasSize(3 * Math.min(5, 6 - i))
                    .containsOnly(values.get(i));
        }
    }

    @Test
    void twoUpdatesOfOneTargetBothCount() {
        Entity target = world.spawn(new Health(10));
        commands.update(target, Health.class, health -> new Health(health.points() - 3));
        commands.update(target, Health.class, health -> new Health(health.points() * 2));
        commands.apply();

        assertThat(world.get(target, Health.class)).isEqualTo(new Health(14));
    }

    @Test
    void removalQueuedWhileIteratingReachesEveryEntity() {
        spawnPoints(1000);
        with(Point.class).forEach(entity -> commands.remove(entity, Point.class));
        commands.apply();

        assertThat(with(Point.class).count()).isZero();
        assertThat(alive()).isEqualTo(1000);
    }

    @Test
    void entityDespawnedTwiceIsFreedOnce() {
        for (boolean clearFirst : List.of(false, true)) {
            world.clear();
            Entity entity = world.spawn(new Point(0, 0));
            List<Runnable> both = List.of(() -> commands.despawn(entity), () -> commands.run(World::clear));
            (clearFirst ? both.reversed() : both).forEach(Runnable::run);
            commands.apply();
            Entity first = world.spawn(new Point(1, 1));
            Entity second = world.spawn(new Point(2, 2));

            assertThat(first.index()).isNotEqualTo(second.index());
            assertThat(world.get(first, Point.class)).isEqualTo(new Point(1, 1));
            assertThat(alive()).isEqualTo(2);
        }
    }

    @Test
    void commandAimedAtADeadEntityIsSkippedAndCounted() {
        Entity living = world.spawn();
        Entity dead = world.spawn();
        commands.despawn(dead);
        commands.despawn(dead);
        commands.set(dead, new Tag());
        commands.remove(dead, Tag.class);
        commands.update(dead, Tag.class, tag -> tag);
        commands.relate(dead, Relation.PARENT, living);
        commands.relate(living, Relation.PARENT, dead);
        commands.unrelate(dead, Relation.PARENT);
        commands.apply();

        assertThat(world.stats().skippedCommands()).isEqualTo(7);
    }

    @Test
    void inStrictModeADeadTargetIsAFailure() {
        try (var strict = World.builder().strictCommands(true).build()) {
            CommandBuffer buffer = strict.newCommandBuffer();
            buffer.set(Entity.NONE, new Tag());
            Entity later = buffer.spawn();

            assertRefused(CoreError.COMMAND_FAILED, buffer::apply, "not alive");
            assertThat(strict.isAlive(later)).isTrue();
            assertThat(strict.stats().skippedCommands()).isZero();
        }
    }

    @Test
    void failingCommandStopsNoOtherAndIsReportedOnce() {
        AtomicInteger counter = new AtomicInteger();
        RuntimeException first = new IllegalStateException("first");
        commands.run(_ -> counter.addAndGet(1));
        commands.run(_ -> {
            throw first;
        });
        Entity stillborn = commands.spawn(new Health(-1));
        commands.run(_ -> counter.addAndGet(100));

        var failure = assertRefused(CoreError.COMMAND_FAILED, commands::apply);
        assertThat(failure.getCause()).isSameAs(first);
        assertThat(failure.getSuppressed()).hasSize(1);
        assertThat(counter).hasValue(101);
        commands.run(_ -> counter.addAndGet(10));
        commands.apply();
        assertThat(counter).hasValue(111);
        assertThat(world.spawn().index()).isEqualTo(stillborn.index());
        assertThat(world.isAlive(stillborn)).isFalse();
    }
}

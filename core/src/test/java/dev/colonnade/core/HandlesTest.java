package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.facade.WorldFacade;
import dev.colonnade.core.storage.EntityTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HandlesTest extends WorldFixture {
    @Test
    void staleHandleNeverReachesTheEntityThatReusesItsSlot() {
        Entity old = world.spawn(new Point(1, 1));
        world.despawn(old);
        Entity next = world.spawn(new Point(2, 2));

        assertThat(next.index()).isEqualTo(old.index());
        assertDead(old);
        assertThat(world.get(next, Point.class)).isEqualTo(new Point(2, 2));
    }

    @Test
    void slotWhoseGenerationsRunOutIsRetired() {
        Entity first = world.spawn();
        world.despawn(first);
        ((WorldFacade) world).engine.storage.entities.skipToGeneration(first.index(), -3);
        List<Entity> issued = new ArrayList<>();
        for (int round = 0; round < 6; round++) {
            issued.add(world.spawn());
            assertDead(first);
            assertDead(Entity.NONE);
            world.despawn(issued.getLast());
        }

        assertThat(issued).doesNotHaveDuplicates().doesNotContain(first, Entity.NONE);
        assertThat(issued).extracting(Entity::index).containsExactly(0, 0, 0, 1, 1, 1);
        issued.forEach(this::assertDead);
    }

    @Test
    void onlyAPromisedHandleCountsAsPending() {
        EntityTable slots = ((WorldFacade) world).engine.storage.entities;
        world.despawn(world.spawn());
        long next = slots.handleAt(0);
        assertThat(slots.isClaimed(next)).as("the last free slot").isFalse();

        CommandBuffer commands = world.newCommandBuffer();
        assertThat(commands.spawn().toLong()).isEqualTo(next);
        assertThat(slots.isClaimed(next)).isTrue();

        commands.apply();
        slots.skipToGeneration(0, -1);
        world.clear();
        assertThat(slots.isClaimed(Entity.NONE.toLong())).as("a retired slot").isFalse();
    }

    @Test
    void promiseThatARestoreHasRewoundIsRefusedAndItsSlotStaysFree() {
        world.despawn(world.spawn());
        Snapshot before = Snapshot.of(world);
        CommandBuffer commands = world.newCommandBuffer();
        commands.spawn(new Point(9, 9));
        before.restore(world);

        assertRefused(CoreError.EXPIRED, commands::apply, "before a restore");
        assertThat(spawnPoints(2)).extracting(Entity::index).containsExactly(0, 1);
        assertThat(alive()).isEqualTo(2);
    }

    @Test
    void highestIndexAndGenerationSurviveTheLongForm() {
        Entity highest = Entity.fromLong(-1);
        assertThat(highest).hasToString("Entity[4294967295v4294967295]").isNotEqualTo(Entity.NONE);
        assertThat(highest.toLong()).isEqualTo(-1);
        assertThat(Entity.fromLong(0)).isEqualTo(Entity.NONE).hasSameHashCodeAs(Entity.NONE);
    }

    @Test
    void clearNeverReissuesAHandle() {
        List<Entity> before = spawnPoints(3);
        world.clear();

        assertThat(spawnPoints(3)).hasSize(3).doesNotContainAnyElementsOf(before);
        before.forEach(this::assertDead);
    }

    @Test
    void madeUpHandleIsSimplyDead() {
        List<Entity> real = spawnPoints(3);
        world.hierarchy().attach(real.get(0), real.get(2));
        world.despawn(real.get(1));
        long[] halves = {0, 1, 2, 3, 8192, Integer.MAX_VALUE, 1L << 31, 0xFFFF_FFFFL};
        for (long generation : halves) {
            for (long index : halves) {
                Entity madeUp = Entity.fromLong(generation << 32 | index);
                if (!madeUp.equals(real.get(0)) && !madeUp.equals(real.get(2))) {
                    assertDead(madeUp);
                }
            }
        }
        assertThat(alive()).isEqualTo(2);
    }

    @Test
    void handlesStayDeadAcrossAShrink() {
        List<Entity> old = spawnPoints(10_000).subList(10, 10_000);
        old.forEach(world::despawn);
        world.shrink();
        world.spawnMany(10_000, Point.class, i -> new Point(10 + i, 0));

        assertThat(with(Point.class).entities().stream()
                        .map(each -> world.get(each, Point.class).x()))
                .isEqualTo(IntStream.range(0, 10_010).boxed().toList());
        assertThat(old).noneMatch(world::isAlive);
    }

    private void assertDead(Entity entity) {
        assertThat(world.isAlive(entity)).isFalse();
        assertThat(world.has(entity, Point.class)).isFalse();
        assertThat(world.find(entity, Charge.class)).isEmpty();
        assertThat(world.despawn(entity)).isFalse();
        assertThat(world.hierarchy().detach(entity)).isFalse();
        assertThat(world.hierarchy().parent(entity)).isEmpty();
        assertThat(world.hierarchy().descendants(entity)).isEmpty();
        Stream.<Runnable>of(
                        () -> world.get(entity, Point.class),
                        () -> world.get(entity, Body.class),
                        () -> world.get(entity, Component.of(Point.class).intField("x")),
                        () -> world.set(entity, new Point(9, 9)),
                        () -> world.remove(entity, Point.class),
                        () -> world.hierarchy().root(entity))
                .forEach(use -> assertRefused(CoreError.DEAD_ENTITY, use, entity.toString()));
    }
}

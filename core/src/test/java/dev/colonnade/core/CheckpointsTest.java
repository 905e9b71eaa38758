package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Mixed;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Name;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckpointsTest extends WorldFixture {
    @Test
    void rewindBringsBackRowsSparseComponentsEdgesAndResourcesAfterAShrink() {
        List<Entity> entities = spawnPoints(5_000);
        Entity last = entities.getLast();
        world.set(last, new Charge(1, "cell"));
        world.hierarchy().attach(last, entities.getFirst());
        world.resources().set(new Health(1));
        long hash = Snapshot.hash(world);
        try (var checkpoint = Checkpoint.of(world)) {
            world.clear();
            world.shrink();
            world.hierarchy(Relation.hierarchy("later")).attach(world.spawn(new Stunned()), world.spawn(new Tag()));
            world.resources().set(new Health(2));
            checkpoint.rewind();
        }

        assertThat(Snapshot.hash(world)).isEqualTo(hash);
        assertThat(world.get(last, Point.class)).isEqualTo(new Point(4_999, 0));
        assertThat(world.get(last, Charge.class)).isEqualTo(new Charge(1, "cell"));
        assertThat(world.hierarchy().children(entities.getFirst())).containsExactly(last);
        assertThat(with(Stunned.class).count()).isZero();
    }

    @Test
    void captureReplacesWhatTheCheckpointHeld() {
        Entity entity = world.spawn(new Point(1, 0));
        try (var checkpoint = Checkpoint.of(world)) {
            world.set(entity, new Point(2, 0));
            checkpoint.capture();
            world.set(entity, new Point(3, 0));
            checkpoint.rewind();
        }
        assertThat(world.get(entity, Point.class)).isEqualTo(new Point(2, 0));
    }

    @Test
    void rewindDropsLaterRowsAndRestoresTheOrderOfArchetypes() {
        List<Entity> before = List.of(world.spawn(new Name("kept")), world.spawn(new Point(1, 0)));
        try (var checkpoint = Checkpoint.of(world)) {
            checkpoint.capture();
            world.despawn(before.getFirst());
            world.shrink();
            world.spawn(new Name("later"));
            spawnPoints(5_000);
            checkpoint.rewind();
        }
        assertThat(world.select(Query.all()).entities()).isEqualTo(before);
        assertThat(world.get(before.getFirst(), Name.class)).isEqualTo(new Name("kept"));
        assertThat(world.get(before.getLast(), Point.class)).isEqualTo(new Point(1, 0));
    }

    @Test
    void rewindThatTheBudgetRefusesChangesNothingAndCanBeRetried() {
        try (var small = ModelTypes.newWorld(World.builder().memoryBudget(2 << 20))) {
            small.spawn(new Tag());
            small.spawnMany(20_000, Point.class, i -> new Point(i, 0));
            Checkpoint checkpoint = Checkpoint.of(small);
            small.clear();
            small.shrink();
            assertRefused(CoreError.OUT_OF_MEMORY, () -> {
                while (true) {
                    small.spawnMany(
                            500, Mixed.class, _ -> new Mixed(true, (short) 0, new Point(0, 0), Mood.CALM, 0, null));
                }
            });
            long hash = Snapshot.hash(small);
            assertRefused(CoreError.OUT_OF_MEMORY, checkpoint::rewind);
            assertThat(Snapshot.hash(small)).isEqualTo(hash);

            small.clear();
            small.shrink();
            checkpoint.rewind();
            assertThat(small.stats().entities()).isEqualTo(20_001);
        }
    }

    @Test
    void closedCheckpointRefusesToCapture() {
        Checkpoint checkpoint = Checkpoint.of(world);
        checkpoint.close();
        assertRefused(CoreError.CLOSED, checkpoint::capture, "checkpoint is closed");
    }
}

package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Tag;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Stunned;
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
}

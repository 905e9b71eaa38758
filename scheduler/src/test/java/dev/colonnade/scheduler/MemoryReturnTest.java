package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Whatever is done with a world, emptying and shrinking it gives the memory back. */
class MemoryReturnTest extends Scene {
    private static final int ENTITIES = 5_000;

    @Test
    void checkpointsRestoresAndEdgesLeaveNothingBehind() {
        world.define(Component.of(Other.class).sparse());
        schedule.system("listen").readsEvents(Hit.class).run(_ -> {});
        schedule.system("greet").where(ALL.with(Count.class)).onEntityEnter((_, _) -> {});
        Runnable round = () -> {
            populate();
            frame();
            world.emit(new Hit(0));
            try (var checkpoint = Checkpoint.of(world)) {
                Snapshot.of(world).restore(world);
                checkpoint.capture();
                world.clear();
                checkpoint.rewind();
            }
        };
        assertThat(bytesAfter(round, 3)).isEqualTo(bytesAfter(round, 1));
    }

    @Test
    void closedSchedulesLeaveNothingBehind() {
        Runnable round = () -> {
            populate();
            schedule.system("write").update(Count.class, (count, _) -> new Count(("" + count).length()));
            schedule.system("watch")
                    .where(ALL.changed(Count.class))
                    .onEntityEnter((_, frame) -> frame.emit(new Hit(0)));
            schedule.step(2);
            schedule.close();
            schedule = Schedule.builder(world).threads(1).build();
        };
        assertThat(bytesAfter(round, 3)).isEqualTo(bytesAfter(round, 1));
    }

    private void populate() {
        world.spawnMany(ENTITIES, Count.class, Count::new);
        List<Entity> entities = world.select(ALL).entities();
        world.set(entities.getLast(), new Other(0));
        world.hierarchy().attach(entities.getLast(), entities.getFirst());
    }

    /** Returns the bytes that the world still uses after some rounds. */
    private long bytesAfter(Runnable round, int times) {
        for (int i = 0; i < times; i++) {
            round.run();
            world.clear();
            schedule.step(3);
        }
        world.shrink();
        return world.stats().offHeapBytes();
    }
}

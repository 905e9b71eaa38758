package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.List;
import java.util.SplittableRandom;

/** A world whose systems can be told to fail, for one try of a property. */
final class Trial implements AutoCloseable {
    /** More than two chunks, so that the workers share the work. */
    static final int ENTITIES = 9_000;

    record Serial(int number) {}

    final World world = World.create();
    final Schedule schedule;
    final SplittableRandom random;
    boolean failing;

    Trial(long seed, boolean parallel) {
        schedule = Schedule.builder(world).threads(parallel ? 4 : 1).build();
        random = new SplittableRandom(seed);
    }

    /** Returns a number below a bound that depends only on the other two. */
    static int roll(long salt, int id, int bound) {
        return new SplittableRandom(salt * 31 + id).nextInt(bound);
    }

    void failIfAsked() {
        if (failing) {
            throw new IllegalStateException("asked to fail");
        }
    }

    /** Runs a frame, which fails one time in three, and returns whether it succeeded. */
    boolean frame(float dt) {
        failing = random.nextInt(3) == 0;
        if (failing) {
            assertThatThrownBy(() -> schedule.advance(dt)).hasRootCauseMessage("asked to fail");
        } else {
            schedule.advance(dt);
        }
        return !failing;
    }

    <T> T pick(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }

    @Override
    public void close() {
        schedule.close();
        world.close();
    }
}

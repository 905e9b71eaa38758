package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A world, a schedule with a fixed step of 0.25 s, a log, and the types that the tests share. */
@Timeout(60)
abstract class Scene {
    /** Enough rows, in ten chunks, for a group to be shared with the workers. */
    static final int CROWD = 40_000;

    static final Query ALL = Query.all();
    static final IntField COUNT = Component.of(Count.class).intField("value");
    static final Reduction.OfLong<Total> TOTAL = Reduction.OfLong.sum(Total.class, Total::new);

    record Count(int value) {}

    record Other(int value) {}

    record Mark() {}

    record Hit(int number) {}

    record Total(long value) {}

    final List<String> log = Collections.synchronizedList(new ArrayList<>());
    World world = World.create();
    Schedule schedule = Schedule.builder(world).threads(1).fixedStep(0.25).build();

    @AfterEach
    final void close() {
        schedule.close();
        world.close();
    }

    final void restart(World.Builder settings, int threads) {
        close();
        world = settings.build();
        schedule = Schedule.builder(world).threads(threads).fixedStep(0.25).build();
    }

    /** Starts again with a crowd whose counts are 0, 1, 2 and so on, and returns it. */
    final List<Entity> crowd(int threads) {
        restart(World.builder(), threads);
        world.spawnMany(CROWD, Count.class, Count::new);
        return world.select(ALL).entities();
    }

    final int[] counts() {
        IntStream.Builder values = IntStream.builder();
        world.select(ALL).forEach(Count.class, (_, count) -> values.add(count.value()));
        return values.build().toArray();
    }

    static int[] crowdPlus(int offset) {
        return IntStream.range(offset, offset + CROWD).toArray();
    }

    final long total() {
        return world.resources().get(Total.class).value();
    }

    /** Adds a system that logs its name. */
    final SystemBuilder logging(String name) {
        return schedule.system(name).run(_ -> log.add(name));
    }

    /** Runs a frame without a fixed step, and returns what it logged. */
    final List<String> frame() {
        log.clear();
        schedule.advance(0);
        return List.copyOf(log);
    }

    final ColonnadeException failedFrame() {
        return refused(SchedulerError.SYSTEM_FAILED, this::frame);
    }

    /** Expects the next frame's first failure to be a system's, caused by a misuse. */
    final void frameFailsWith(ErrorCode cause, String... words) {
        assertThat(failedFrame().getCause())
                .isInstanceOfSatisfying(
                        ColonnadeException.class, e -> assertThat(e.code()).isEqualTo(cause))
                .hasMessageContainingAll(words);
    }

    static ColonnadeException refused(ErrorCode code, Runnable action) {
        ColonnadeException e = assertThrows(ColonnadeException.class, action::run);
        assertThat(e.code()).as(e.getMessage()).isEqualTo(code);
        return e;
    }

    static void failIf(boolean condition) {
        if (condition) {
            throw new IllegalStateException("boom");
        }
    }

    static void await(CountDownLatch latch) {
        assertDoesNotThrow(() -> assertThat(latch.await(30, TimeUnit.SECONDS)).isTrue());
    }
}

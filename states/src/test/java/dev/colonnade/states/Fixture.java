package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** A world, a schedule of four threads and a log, for one test. */
abstract class Fixture {
    static final float DT = 0.015625f;

    record Label(int number) {}

    final World world = World.create();
    final Schedule schedule = Schedule.builder(world).threads(4).build();
    final List<String> log = new ArrayList<>();
    private int frames;

    @AfterEach
    void close() {
        schedule.close();
        world.close();
    }

    /** Logs and runs a frame. */
    void frame() {
        log.add("frame " + ++frames);
        schedule.advance(DT);
    }

    /** Checks the log against lines that are separated by semicolons. */
    void assertLog(String lines) {
        assertThat(log).containsExactly(lines.strip().split("\\s*;\\s*"));
    }

    /** Checks that a call throws an error, itself or as the first cause, with a code and some words. */
    static void assertRefused(ErrorCode code, ThrowingCallable call, String... words) {
        Throwable thrown = catchThrowableOfType(ColonnadeException.class, call);
        assertThat(thrown).as("the error %s", code).isNotNull();
        while (thrown.getCause() != null) {
            thrown = thrown.getCause();
        }
        assertThat(thrown)
                .isInstanceOfSatisfying(
                        ColonnadeException.class, e -> assertThat(e.code()).isEqualTo(code));
        assertThat(thrown).hasMessageContainingAll(words);
    }
}

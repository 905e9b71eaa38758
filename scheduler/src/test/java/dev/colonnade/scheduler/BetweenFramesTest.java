package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BetweenFramesTest {
    record Count(int value) {}

    @AutoClose
    final World world = World.create();

    final Schedule schedule = Schedule.builder(world).threads(2).build();

    @Test
    void taskCanCaptureAndRewindBeforeTheFrameStarts() {
        Entity counter = world.spawn(new Count(0));
        schedule.system("count").update(Count.class, (count, _) -> new Count(count.value() + 1));
        var captured = schedule.inbox().submitBetweenFrames(Checkpoint::of);
        schedule.step(5);
        var rewound = schedule.inbox().submitBetweenFrames(_ -> {
            captured.join().rewind();
            return schedule.inspector().report().frames();
        });
        schedule.step(1);
        assertThat(rewound).isCompletedWithValue(0L);
        assertThat(world.get(counter, Count.class)).isEqualTo(new Count(1));
    }

    @Test
    void failureStaysInTheResultAndAddedTasksWaitForTheNextFrame() {
        var failed = schedule.inbox().submitBetweenFrames(_ -> {
            throw new IllegalStateException();
        });
        var outer = schedule.inbox()
                .submitBetweenFrames(_ -> List.of(schedule.inbox().submitBetweenFrames(_ -> 1)));
        schedule.step(1);
        assertThat(failed).isCompletedExceptionally();
        assertThat(outer.join().getFirst()).isNotDone();
        schedule.close();
        assertThat(outer.join().getFirst()).isCancelled();
    }

    @Test
    void refusedFrameRunsNoTask() {
        schedule.onFrameStart(_ -> {
            var task = schedule.inbox().submitBetweenFrames(_ -> 1);
            assertThatThrownBy(() -> schedule.step(1)).isInstanceOf(ColonnadeException.class);
            assertThat(task).isNotDone();
        });
        schedule.step(1);
    }

    @Test
    void timelineHoldsTheLastTimedFrameAndSystemsCarryTheirExplanation() {
        world.spawnMany(20_000, Count.class, Count::new);
        schedule.system("count").update(Count.class, (count, _) -> new Count(count.value() + 1));
        schedule.system("after").run(_ -> {});
        var timing = schedule.inspector().timeSystems();
        schedule.step(3);
        timing.unsubscribe();
        schedule.step(1);

        Report report = schedule.inspector().report();
        Report.SystemEntry count = report.systems().getFirst();
        assertThat(report.timeline()).hasSizeBetween(2, 3).allSatisfy(span -> {
            assertThat(span.startNanos()).isNotNegative();
            assertThat(span.endNanos())
                    .isBetween(
                            span.startNanos() + span.busyNanos(),
                            report.frameTiming().lastNanos());
        });
        assertThat(report.timeline().getLast().system()).isEqualTo("after");
        assertThat(report.timeline().getLast().thread()).isZero();
        assertThat(report.timeline().stream()
                        .filter(span -> span.system().equals("count"))
                        .mapToLong(Report.Span::busyNanos)
                        .sum())
                .isEqualTo(count.timing().lastNanos());
        assertThat(count.explanation()).startsWith("update; cannot throw");
        assertThat(report.systems().getLast().simd()).isFalse();
    }
}

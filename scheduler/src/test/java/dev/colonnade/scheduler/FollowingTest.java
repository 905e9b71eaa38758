package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The hooks by which a log follows a run. */
class FollowingTest {
    private final List<String> calls = new ArrayList<>();

    @Test
    void everyStepIsReportedOnceAndAFramesLastAfterTheOtherPhases() {
        try (var world = World.create()) {
            var schedule = Schedule.builder(world).threads(1).fixedStep(1).build();
            schedule.system("fixed").in(Phase.FIXED_UPDATE).run(_ -> calls.add("fixed"));
            schedule.system("update").run(_ -> calls.add("update"));
            schedule.onStepEnd(_ -> calls.add("" + schedule.clock().steps()));
            schedule.advance(2);
            schedule.advance(0.25);
            schedule.stepFixed(1);
            assertThat(calls).containsExactly("fixed", "1", "fixed", "update", "2", "update", "fixed", "3");
        }
    }

    @Test
    void aRewindAndARestoreAreReportedOnceTheClockIsBack() {
        try (var world = World.create()) {
            var schedule = Schedule.builder(world).threads(1).build();
            var hook =
                    world.hooks().onRewind(() -> calls.add("" + schedule.clock().steps()));
            var snapshot = Snapshot.of(world);
            schedule.step(2);
            var checkpoint = Checkpoint.of(world);
            schedule.step(3);
            checkpoint.rewind();
            snapshot.restore(world);
            hook.unsubscribe();
            checkpoint.rewind();
            assertThat(calls).containsExactly("2", "0");
        }
    }
}

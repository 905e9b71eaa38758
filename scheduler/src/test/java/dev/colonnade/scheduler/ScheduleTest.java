package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The frame, the clock, and changes to the schedule. */
class ScheduleTest extends Scene {
    @Test
    void frameRunsItsPartsInOrder() {
        List.of(Phase.values())
                .reversed()
                .forEach(phase -> logging(phase.name()).in(phase));
        schedule.onPostUpdate((_, _) -> log.add("post hook"));
        schedule.onFrameStart(_ -> log.add("start hook"));
        schedule.inbox().post(_ -> log.add("inbox"));
        schedule.advance(0.25);
        assertThat(log)
                .containsExactly(
                        "inbox",
                        "start hook",
                        "PRE_UPDATE",
                        "FIXED_UPDATE",
                        "UPDATE",
                        "POST_UPDATE",
                        "post hook",
                        "RENDER");
    }

    @Test
    void defaultStepIsASixtiethAndNeverDrifts() {
        try (Schedule plain = Schedule.of(world)) {
            IntStream.range(0, 600).forEach(_ -> plain.advance(1.0 / 60));
            assertThat(plain.clock().fixedStep()).isEqualTo(1.0 / 60);
            assertThat(plain.clock().steps()).isEqualTo(600);
        }
    }

    @Test
    void capKeepsARemainderOfLessThanAStep() {
        try (Schedule capped = Schedule.builder(world)
                .threads(1)
                .fixedStep(1)
                .maxStepsPerFrame(2)
                .build()) {
            capped.advance(2.5);
            assertThat(capped.clock().alpha()).isEqualTo(0.5);
            capped.advance(2.75);
            assertThat(capped.clock().alpha()).isZero();
            assertThat(capped.clock().steps()).isEqualTo(4);
        }
    }

    @Test
    void alphaStaysBelowOneAsAFloat() {
        schedule.system("draw").run(frame -> assertThat(frame.alpha()).isBetween(0.99f, Math.nextDown(1f)));
        schedule.advance(Math.nextDown(0.25));
    }

    @Test
    void timeScaleSlowsAndPauses() {
        schedule.system("dt").run(frame -> log.add("dt " + frame.dt()));
        schedule.clock().setTimeScale(0.5);
        schedule.advance(1);
        schedule.clock().setTimeScale(0);
        schedule.advance(1);
        assertThat(log).containsExactly("dt 0.5", "dt 0.0");
        assertThat(schedule.clock())
                .extracting(Clock::time, Clock::steps, Clock::frames)
                .containsExactly(0.5, 2L, 2L);
    }

    @Test
    void stepRunsWholeFramesOfOneStepWhateverTheScale() {
        schedule.system("fixed")
                .in(Phase.FIXED_UPDATE)
                .run(frame -> log.add("step " + frame.step() + " " + frame.dt()));
        schedule.system("frame").run(frame -> log.add("frame " + frame.step() + " " + frame.dt()));
        schedule.advance(0.125);
        schedule.clock().setTimeScale(0);
        schedule.step(2);
        assertThat(log).containsExactly("frame 0 0.125", "step 0 0.25", "frame 1 0.25", "step 1 0.25", "frame 2 0.25");
        assertThat(schedule.clock().alpha()).isEqualTo(0.5);
    }

    @Test
    void bodyCanBeAMethodReferenceOrARecordAndComeBeforeTheSettings() {
        record Add(int amount) implements Update.Of1<Count> {
            @Override
            public Count apply(Count count, Tick tick) {
                return new Count(count.value() + amount);
            }
        }
        world.spawn(new Count(1));
        schedule.system("double").update(Count.class, ScheduleTest::doubled);
        schedule.system("add").update(Count.class, new Add(3)).priority(1);
        frame();
        assertThat(counts()).containsExactly(8);
    }

    @Test
    void changesFromInsideAFrameWaitForItsEnd() {
        schedule.system("editor").run(frame -> {
            if (frame.step() == 0) {
                schedule.remove("gone");
                schedule.move("moved", Phase.PRE_UPDATE);
                schedule.prioritize("raised", 5);
                logging("new").in(Phase.RENDER);
            }
        });
        logging("gone").onDetach(_ -> log.add("detached"));
        logging("kept");
        logging("raised");
        logging("moved").in(Phase.RENDER);
        assertThat(frame()).containsExactly("gone", "kept", "raised", "moved", "detached");
        assertThat(frame()).containsExactly("moved", "raised", "kept", "new");
    }

    @Test
    void systemCanReplaceItself() {
        schedule.system("once").run(_ -> {
            schedule.remove("once");
            logging("once");
        });
        assertThat(frame()).isEmpty();
        assertThat(frame()).containsExactly("once");
    }

    @Form.Every
    void everyConditionMustHold(Form form, int threads) {
        crowd(threads);
        boolean[] open = {true, false};
        form.write(schedule.system("add").runIf(_ -> open[0]).runIf(_ -> open[1]), ALL, (_, count, _) -> count + 1);
        frame();
        open[1] = true;
        frame();
        open[0] = false;
        frame();
        assertThat(counts()).isEqualTo(crowdPlus(1));
    }

    @Test
    void conditionSeesWhatAnEarlierWorkerSystemWrote() {
        Entity entity = world.spawn(new Count(0), new Other(0));
        schedule.system("arm").update(Count.class, (_, _) -> new Count(1));
        schedule.system("fire").runIf(w -> w.get(entity, COUNT) == 1).update(Other.class, (_, _) -> new Other(7));
        frame();
        assertThat(world.get(entity, Other.class)).isEqualTo(new Other(7));
    }

    @Form.Every
    void parallelRunGivesTheResultOfTheSerialOrder(Form form, int threads) {
        crowd(threads);
        form.write(schedule.system("last").priority(-1), ALL, (_, count, _) -> count / 3);
        form.write(schedule.system("second"), ALL, (_, count, _) -> count + 6);
        form.write(schedule.system("first").priority(1), ALL, (_, count, _) -> count * 3);
        frame();
        assertThat(counts()).isEqualTo(crowdPlus(2));
    }

    @Test
    void hooksAreCopiedAtDispatch() {
        List<Subscription> second = new ArrayList<>();
        schedule.onFrameStart(_ -> {
            second.getFirst().unsubscribe();
            schedule.onFrameStart(_ -> log.add("late"));
        });
        second.add(schedule.onFrameStart(_ -> log.add("second")));
        assertThat(frame()).containsExactly("second");
        assertThat(frame()).containsExactly("late");
    }

    @Test
    void stepIsAlsoOfferedUnrounded() {
        schedule.close();
        schedule = Schedule.builder(world).threads(1).fixedStep(0.1).build();
        List<Double> seen = new ArrayList<>();
        schedule.system("fixed").in(Phase.FIXED_UPDATE).run(frame -> seen.add(frame.dtDouble()));
        schedule.system("free").run(frame -> seen.add(frame.dtDouble()));
        schedule.advance(0.13);
        assertThat(seen).containsExactly(0.1, 0.13);
    }

    @Test
    void frameThatWouldOverflowTheClockIsRefusedAndChangesNothing() {
        logging("update");
        schedule.advance(1);
        log.clear();
        for (double scale : new double[] {1e39, 1e308}) {
            schedule.clock().setTimeScale(scale);
            assertThat(refused(CoreError.INVALID_ARGUMENT, () -> schedule.advance(1)))
                    .hasMessageContaining("overflow");
        }
        assertThat(log).isEmpty();
        Snapshot.of(world).restore(world);
        assertThat(schedule.clock().time()).isOne();
        assertThat(schedule.clock().frames()).isOne();
    }

    @Test
    void explainNamesGroupsConflictsAndCopies() {
        assertThat(schedule.explain()).isEqualTo("no systems\n");
        schedule.system("parse").update(Count.class, (count, _) -> new Count(Integer.parseInt("1" + count.value())));
        schedule.system("raw").columns(ALL.write(Other.class), (_, _) -> {}).rollback(false);
        Form.COLUMNS.visit(schedule.system("watch"), ALL, (_, _, _) -> {});
        logging("draw").in(Phase.RENDER);
        assertThat(schedule.explain())
                .containsSubsequence(
                        "UPDATE",
                        "group 1, on the workers",
                        "parse: update",
                        "rollback copies Count",
                        "raw: columns; no rollback",
                        "group 2",
                        "'watch' conflicts with 'parse' over Count",
                        "copies no column",
                        "RENDER",
                        "on the calling thread",
                        "draw: run");
    }

    private static Count doubled(Count count, Tick tick) {
        return new Count(2 * count.value());
    }
}

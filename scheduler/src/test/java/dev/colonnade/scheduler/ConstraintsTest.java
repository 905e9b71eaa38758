package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Snapshot;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When systems run: {@code before} and {@code after}, groups' settings, periods, lone steps and pauses. */
class ConstraintsTest extends Scene {
    @Test
    void orderOutranksPriorityAndMovesOnlyTheSystemThatAsks() {
        named("late").priority(9).after("b");
        named("a");
        named("b");
        named("c");
        named("early").priority(-9).before("a");
        schedule.step(1);
        assertThat(log).containsExactly("early", "a", "b", "late", "c");
        assertThat(schedule.inspector().report().systems())
                .map(Report.SystemEntry::name)
                .isEqualTo(log);
    }

    @Test
    void cycleIsShownAndCanBeMended() {
        named("bystander").after("c");
        named("a").group("first");
        named("b").after("first");
        named("c").after("b").before("a");
        assertThat(refused(SchedulerError.INVALID_ORDER, () -> schedule.step(1)))
                .hasMessageContainingAll("'c' -> 'a' -> 'first' -> 'b' -> 'c'");
        schedule.remove("c");
        schedule.step(1);
        assertThat(log).containsExactly("bystander", "a", "b");
    }

    @Test
    void unknownNameIsShownButARemovedSystemStillOrdersTheOthers() {
        named("c").after("b");
        named("a").before("b");
        assertThat(refused(SchedulerError.UNKNOWN_SYSTEM, () -> schedule.step(1)))
                .hasMessageContainingAll("'c' is to run after 'b'", "[c, a]");
        named("b");
        schedule.step(1);
        schedule.remove("b");
        schedule.step(1);
        assertThat(log).containsExactly("a", "b", "c", "a", "c");
    }

    @Test
    void phasesThatContradictTheOrderOrAGroupAreRefused() {
        named("draw").in(Phase.RENDER).group("g");
        named("move").after("draw");
        assertThat(refused(SchedulerError.INVALID_ORDER, () -> schedule.step(1)))
                .hasMessageContainingAll("'draw'", "'move'", "RENDER");
        schedule.move("draw", Phase.PRE_UPDATE);
        schedule.groups().configure("g").in(Phase.UPDATE);
        assertThat(refused(SchedulerError.INVALID_ORDER, () -> schedule.step(1)))
                .hasMessageContainingAll("PRE_UPDATE", "group 'g'");
        schedule.groups().reset("g");
        schedule.step(1);
        assertThat(log).containsExactly("draw", "move");
    }

    @Test
    void misspeltGroupIsRefused() {
        named("hit").group("combat");
        schedule.groups().configure("combt").runIf(_ -> false);
        assertThat(refused(SchedulerError.UNKNOWN_GROUP, () -> schedule.step(1)))
                .hasMessageContainingAll("'combt'");
    }

    @Test
    void groupConditionIsAskedOnceSoItsSystemsRunTogether() {
        schedule.groups().configure("g").in(Phase.FIXED_UPDATE).runIf(_ -> log.isEmpty());
        named("a").group("g");
        named("b").group("g");
        schedule.stepFixed(2);
        assertThat(log).containsExactly("a", "b");
    }

    @Test
    void longChainIsSortedWithoutRecursion() {
        IntStream.range(0, 5_000)
                .forEach(i -> named("s" + i).before(i == 0 ? new String[0] : new String[] {"s" + (i - 1)}));
        schedule.step(1);
        assertThat(log).hasSize(5_000).startsWith("s4999").endsWith("s0");
    }

    @Test
    void periodsEndOnTimeAndTheirDtCoversThem() {
        schedule.system("steps").in(Phase.FIXED_UPDATE).every(3).run(f -> log.add(f.step() + " steps " + f.dt()));
        schedule.system("frames").every(2).run(f -> log.add(f.step() + " frames " + f.dt()));
        schedule.system("seconds").everySeconds(0.5).run(f -> log.add(f.step() + " seconds " + f.dt()));
        schedule.advance(0.25);
        schedule.advance(0.125);
        schedule.advance(0.75);
        assertThat(log).containsExactly("1 frames 0.375", "2 steps 0.75", "2 seconds 1.0");
    }

    @Test
    void secondEndsAtTheSixtiethStep() {
        try (Schedule sixty = Schedule.builder(world).threads(1).build()) {
            sixty.system("tick").in(Phase.FIXED_UPDATE).everySeconds(0.1).run(f -> log.add("" + (f.step() + 1) % 6));
            sixty.stepFixed(6_000);
        }
        assertThat(log).hasSize(1_000).containsOnly("0");
    }

    @Test
    void periodOutOfRangeIsRefused() {
        SystemBuilder system = named("s");
        assertThat(refused(CoreError.INVALID_ARGUMENT, () -> system.every(0))).hasMessageContainingAll("0 steps");
        assertThat(refused(CoreError.INVALID_ARGUMENT, () -> system.everySeconds(Math.nextDown(1e-6))))
                .hasMessageContainingAll("microsecond");
        system.everySeconds(1e-6);
        assertThat(refused(SchedulerError.INVALID_SYSTEM, () -> system.every(2)))
                .hasMessageContainingAll("already runs every");
    }

    @Test
    void halfAPeriodSurvivesARestoreAndARewind() {
        schedule.system("s").every(2).run(frame -> log.add("" + frame.dt()));
        schedule.advance(1);
        Snapshot saved = Snapshot.of(world);
        try (Checkpoint checkpoint = Checkpoint.of(world)) {
            schedule.advance(2);
            checkpoint.rewind();
            schedule.advance(3);
        }
        saved.restore(world);
        schedule.advance(4);
        assertThat(log).containsExactly("3.0", "4.0", "5.0");
    }

    @Test
    void readerThatWaitsForItsTurnLosesNoEvent() {
        schedule.system("emit").run(frame -> IntStream.range(0, 40_000).forEach(i -> frame.emit(new Hit(i))));
        schedule.system("read")
                .every(4)
                .readsEvents(Hit.class)
                .run(f -> log.add("" + f.events(Hit.class).size()));
        schedule.step(4);
        assertThat(log).containsExactly("160000");
    }

    @Test
    void loneStepsRunNothingElseAndLeaveAlpha() {
        schedule.advance(0.125);
        named("fixed").in(Phase.FIXED_UPDATE);
        named("draw").in(Phase.RENDER);
        schedule.onFrameStart(_ -> log.add("hook"));
        schedule.inbox().post(_ -> log.add("task"));
        schedule.stepFixed(2);
        assertThat(log).containsExactly("task", "fixed", "fixed");
        Clock clock = schedule.clock();
        assertThat(new double[] {clock.frames(), clock.steps(), clock.time(), clock.alpha()})
                .containsExactly(1, 2, 0.625, 0.5);
    }

    @Test
    void alphaStandsStillFromTheFirstPausedFrame() {
        AtomicBoolean paused = new AtomicBoolean();
        schedule.pauseWhile(_ -> paused.get());
        named("step").in(Phase.FIXED_UPDATE);
        schedule.system("draw").in(Phase.RENDER).run(frame -> log.add(frame.alpha() + " " + frame.dt()));
        schedule.advance(0.125);
        schedule.inbox().post(_ -> paused.set(true));
        schedule.advance(0.1875);
        schedule.advance(1);
        schedule.stepFixed(1);
        paused.set(false);
        schedule.advance(0.1875);
        assertThat(log).containsExactly("0.5 0.125", "0.5 0.1875", "0.5 1.0", "step", "0.25 0.1875");
    }

    private SystemBuilder named(String name) {
        return schedule.system(name).run(_ -> log.add(name));
    }
}

package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Resource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a system that throws leaves behind. */
class FailureTest extends Scene {
    @Form.Every
    void writesAndTheirMarksAreUndoneAndTheNextFrameRunsNormally(Form form, int threads) {
        crowd(threads);
        failing(form, 1).rollback(true);
        Form.COLUMNS.visit(
                schedule.system("count").reduces(TOTAL), ALL.changed(Count.class), (_, _, frame) -> frame.count(TOTAL));
        frame();
        assertThat(failedFrame()).hasMessageContaining("'add'").hasCauseInstanceOf(IllegalStateException.class);
        assertThat(counts()).isEqualTo(crowdPlus(1));
        assertThat(total()).isZero();
        frame();
        assertThat(counts()).isEqualTo(crowdPlus(2));
    }

    @Form.Every
    void everyFormIsRolledBackByDefault(Form form, int threads) {
        crowd(threads);
        failing(form, 0);
        failedFrame();
        assertThat(counts()).isEqualTo(crowdPlus(0));
    }

    @Test
    void columnWritesThroughASelectionAreRolledBackByDefault() {
        crowd(1);
        schedule.system("clear").run(frame -> {
            frame.select(ALL.write(Count.class))
                    .columns(rows -> rows.write(COUNT).set(0, -1));
            failIf(true);
        });
        failedFrame();
        assertThat(counts()).isEqualTo(crowdPlus(0));
    }

    @Test
    void errorSaysThatTheSameEventsComeAgainOnlyIfThereWereAny() {
        schedule.system("hear").readsEvents(Hit.class).readsRemovals(Mark.class).run(_ -> failIf(true));
        assertThat(failedFrame()).hasMessageNotContaining("again");
        world.emit(new Hit(1));
        world.emit(new Hit(2));
        world.despawn(world.spawn(new Mark()));
        assertThat(failedFrame())
                .hasMessageContaining("same Hit events (2) and removals of Mark (1) again in every run");
    }

    @Form.Every
    void withoutRollbackWritesStayAndOtherChunksStillRun(Form form, int threads) {
        crowd(threads);
        failing(form, 0).rollback(false);
        failedFrame();
        assertThat(counts()).isEqualTo(halfDone(form));
    }

    @Form.WithFrame
    void commandsEventsAndReductionsAreDroppedAndCursorsStay(Form form, int threads) {
        crowd(threads);
        SystemBuilder busy = schedule.system("busy")
                .rollback(false)
                .emits(Hit.class)
                .readsEvents(Mark.class)
                .reduces(TOTAL);
        form.visit(busy, ALL.added(Count.class), (entity, count, frame) -> {
            frame.emit(new Hit(0));
            frame.reduce(TOTAL, frame.events(Mark.class).size());
            frame.commands().despawn(entity);
            failIf(frame.step() < 2 && count.value() == 5000);
        });
        schedule.system("hear")
                .readsEvents(Hit.class)
                .run(frame -> log.add("" + frame.events(Hit.class).size()));
        world.emit(new Mark());
        failedFrame();
        failedFrame();
        assertThat(log).containsExactly("0");
        assertThat(world.resources().find(Total.class)).isEmpty();
        assertThat(counts()).hasSize(CROWD);
        assertThat(frame()).containsExactly("" + CROWD);
        assertThat(total()).isEqualTo(CROWD);
        assertThat(counts()).isEmpty();
    }

    @Test
    void resourcesAreRestoredAndMutableOnesOnlyWithACopier() {
        world.define(Resource.of(int[].class).copiedBy(int[]::clone));
        Stream.of(new Total(1), new Other(1), new int[] {1}, new long[] {1}).forEach(world.resources()::set);
        schedule.system("spoil").run(frame -> {
            frame.setResource(new Total(2));
            frame.setResource(new Total(3));
            frame.setResource(new Hit(0));
            world.resources().remove(Other.class);
            frame.resource(int[].class)[0] = 2;
            frame.resource(long[].class)[0] = 2;
            failIf(true);
        });
        failedFrame();
        assertThat(total()).isOne();
        assertThat(world.resources().find(Hit.class)).isEmpty();
        assertThat(world.resources().get(Other.class)).isEqualTo(new Other(1));
        assertThat(world.resources().get(int[].class)).containsExactly(1);
        assertThat(world.resources().get(long[].class)).containsExactly(2);
    }

    @Test
    void reservedHandleNeverComesAlive() {
        List<Entity> reserved = new ArrayList<>();
        schedule.system("spawn").run(frame -> {
            reserved.add(frame.commands().spawn(new Mark()));
            failIf(frame.step() == 0);
        });
        failedFrame();
        frame();
        assertThat(reserved).map(world::isAlive).containsExactly(false, true);
    }

    @Test
    void restOfThePhaseRunsAndLaterPartsAreSkippedWithTheirStepsStillOwed() {
        schedule.system("bad").in(Phase.FIXED_UPDATE).run(frame -> failIf(frame.step() == 0));
        schedule.system("good")
                .in(Phase.FIXED_UPDATE)
                .run(frame -> frame.commands().run(_ -> log.add("played")));
        logging("update");
        schedule.onPostUpdate((_, _) -> log.add("hook"));
        refused(SchedulerError.SYSTEM_FAILED, () -> schedule.advance(0.75));
        assertThat(log).containsExactly("played");
        assertThat(frame()).containsExactly("played", "played", "update", "hook");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void firstFailureInSystemAndChunkOrderIsThrownAndTheOthersSuppressed(int threads) {
        crowd(threads);
        for (String name : List.of("a", "b")) {
            Form.COLUMNS.visit(schedule.system(name), ALL, (_, count, _) -> {
                if (count.value() % 15_000 == 1) {
                    throw new AssertionError(name + count.value());
                }
            });
        }
        ColonnadeException failure = failedFrame();
        assertThat(Stream.concat(Stream.of(failure), Stream.of(failure.getSuppressed()))
                        .map(e -> e.getCause().getMessage()))
                .containsExactly("a1", "a15001", "a30001", "b1", "b15001", "b30001");
    }

    @Test
    void neighbourInTheSameGroupKeepsItsWritesAndEvents() {
        crowd(4);
        world.select(ALL).set(new Other(0));
        schedule.system("good")
                .concurrent()
                .writes(Other.class)
                .emits(Hit.class)
                .forEach((entity, frame) -> {
                    frame.set(entity, new Other(1));
                    frame.emit(new Hit(1));
                });
        failing(Form.UPDATE, 0);
        schedule.system("sum")
                .readsEvents(Hit.class)
                .reduces(TOTAL)
                .forEach(
                        Other.class,
                        (entity, other, frame) -> frame.reduce(
                                TOTAL,
                                other.value()
                                        + frame.events(Hit.class)
                                                .get(entity.index())
                                                .number()));
        failedFrame();
        assertThat(counts()).isEqualTo(crowdPlus(0));
        assertThat(total()).isEqualTo(2 * CROWD);
    }

    @Test
    void checkedExceptionFromAnyCallbackIsReportedLikeAnother() {
        world.spawn(new Mark());
        logging("condition").runIf(_ -> FailureTest.<RuntimeException>throwChecked());
        logging("greeting").onEntityEnter((_, _) -> FailureTest.<RuntimeException>throwChecked());
        schedule.system("command")
                .run(frame -> frame.commands().run(_ -> FailureTest.<RuntimeException>throwChecked()));
        logging("good");
        for (int i = 0; i < 2; i++) {
            assertThat(failedFrame().getSuppressed()).hasSize(2);
            assertThat(log).containsExactly("good");
        }
        schedule.onFrameStart(_ -> FailureTest.<RuntimeException>throwChecked());
        assertThat(refused(SchedulerError.CALLBACK_FAILED, this::frame)).hasCauseInstanceOf(IOException.class);
    }

    /** Throws as code in Kotlin or Scala can. */
    @SuppressWarnings("unchecked")
    private static <E extends Exception> boolean throwChecked() throws E {
        throw (E) new IOException("checked");
    }

    /** Adds 1 to each count, and in one frame throws in the middle of the second chunk. */
    private SystemBuilder failing(Form form, int frame) {
        return form.write(schedule.system("add"), ALL, (entity, count, tick) -> {
            failIf(tick.step() == frame && entity.index() == 5000);
            return count + 1;
        });
    }

    private static int[] halfDone(Form form) {
        return IntStream.range(0, CROWD)
                .map(i -> i < 5000 || (form.isSplit() && i >= 8192) ? i + 1 : i)
                .toArray();
    }
}

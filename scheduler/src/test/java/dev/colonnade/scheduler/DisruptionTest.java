package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.World;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Interrupts, errors, lack of memory and closing, in the middle of a frame. */
class DisruptionTest extends Scene {
    private final CountDownLatch started = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);

    @Form.Every
    void interruptLeavesTheFrameWholeAndTheFlagSet(Form form, int threads) {
        crowd(threads);
        form.write(schedule.system("add"), ALL, (entity, count, _) -> {
            if (entity.index() % 4096 == 0) {
                Thread.currentThread().interrupt();
            }
            return count + 1;
        });
        Thread.currentThread().interrupt();
        schedule.step(2);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(counts()).isEqualTo(crowdPlus(2));
    }

    @Test
    void interruptEndsTheWaitForAnInitialiserWhichIsNotCalledAgain() {
        CompletableFuture<String> loading = new CompletableFuture<>();
        logging("load").onInitializeAsync(_ -> {
            log.add("called");
            Thread.currentThread().interrupt();
            return loading.orTimeout(5, TimeUnit.SECONDS);
        });
        assertThat(refused(SchedulerError.CALLBACK_FAILED, this::frame)).hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        loading.complete("");
        assertThat(frame()).containsExactly("load");
    }

    @Test
    void errorOnAWorkerIsRolledBackAndTheWorkerLivesOn() {
        crowd(2);
        Thread caller = Thread.currentThread();
        List<CountDownLatch> workerCame = List.of(started, released);
        Form.UPDATE.write(schedule.system("add"), ALL, (_, count, tick) -> {
            CountDownLatch latch = workerCame.get((int) tick.step());
            if (Thread.currentThread() != caller) {
                latch.countDown();
                if (tick.step() == 0) {
                    throw new OutOfMemoryError("on a worker");
                }
            } else if (latch.getCount() > 0) {
                await(latch);
            }
            return count + 1;
        });
        assertThat(failedFrame()).hasCauseInstanceOf(OutOfMemoryError.class);
        frame();
        assertThat(counts()).isEqualTo(crowdPlus(1));
    }

    @ParameterizedTest
    @CsvSource({"UPDATE,1", "UPDATE,4", "COLUMNS,4", "FOR_EACH,1", "CONCURRENT_FOR_EACH,4"})
    void runningOutOfBudgetAnywhereInAFrameKeepsEachSystemWhole(Form form, int threads) {
        int refusals = 0;
        for (long budget = 900_000; !survivesWithin(budget, form, threads); budget += 75_000) {
            refusals++;
        }
        assertThat(refusals).isGreaterThan(3);
    }

    @Form.Every
    void closingTheWorldFromAnotherThreadEndsTheFrameWithAnException(Form form, int threads) {
        CompletableFuture<Void> frames = pausedInMidFrame(form, threads);
        world.close();
        released.countDown();
        assertThat(refusal(frames).code()).isEqualTo(CoreError.CLOSED);
        refused(CoreError.CLOSED, this::frame);
    }

    @Form.Every
    void closingTheScheduleFromAnotherThreadLetsTheFrameFinishAndRefusesTheNext(Form form, int threads) {
        CompletableFuture<Void> frames = pausedInMidFrame(form, threads);
        schedule.close();
        released.countDown();
        assertThat(refusal(frames).code()).isEqualTo(SchedulerError.SCHEDULE_CLOSED);
        assertThat(counts()).isEqualTo(crowdPlus(1));
    }

    @Test
    void closingTheWorldAtAnyMomentEndsTheFramesWithAnException() {
        SplittableRandom delays = new SplittableRandom(1);
        for (int round = 0; round < 20; round++) {
            crowd(3);
            CountDownLatch running = new CountDownLatch(2);
            schedule.onFrameStart(_ -> running.countDown());
            addAndEmit(Form.UPDATE);
            CompletableFuture<Void> frames = inBackground(Integer.MAX_VALUE);
            await(running);
            LockSupport.parkNanos(delays.nextInt(2_000_000));
            world.close();
            assertThat(refusal(frames).code()).isEqualTo(CoreError.CLOSED);
        }
    }

    /** Runs a frame, checks that each system happened wholly or not at all, and returns whether all did. */
    private boolean survivesWithin(long budget, Form form, int threads) {
        restart(World.builder().memoryBudget(budget), threads);
        world.spawnMany(CROWD, Count.class, Count::new);
        addAndEmit(form);
        schedule.initialize();
        Throwable failure = catchThrowable(this::frame);
        String failed = failure == null ? "" : failure + Arrays.toString(failure.getSuppressed());
        assertThat(counts()).isEqualTo(crowdPlus(failed.contains("'add'") ? 0 : 1));
        assertThat(log).containsExactly("" + (failed.contains("'emit'") ? 0 : CROWD));
        if (failure != null) {
            assertThat(failure).rootCause().hasMessageContaining("OUT_OF_MEMORY");
            world.clear();
            world.shrink();
            world.spawn(new Count(0));
            assertThat(frame()).containsExactly("1");
        }
        return failure == null;
    }

    private void addAndEmit(Form form) {
        form.write(schedule.system("add").rollback(true), ALL, (_, count, _) -> count + 1);
        Form.COLUMNS.visit(
                schedule.system("emit").emits(Total.class),
                ALL,
                (_, count, frame) -> frame.emit(new Total(count.value())));
        schedule.system("hear")
                .readsEvents(Total.class)
                .run(frame -> log.add("" + frame.events(Total.class).size()));
    }

    private CompletableFuture<Void> pausedInMidFrame(Form form, int threads) {
        crowd(threads);
        form.write(schedule.system("add"), ALL, (_, count, _) -> {
            if (count == 5000) {
                started.countDown();
                await(released);
            }
            return count + 1;
        });
        CompletableFuture<Void> frames = inBackground(2);
        await(started);
        return frames;
    }

    private CompletableFuture<Void> inBackground(int frames) {
        return CompletableFuture.runAsync(
                () -> schedule.step(frames), Thread.ofPlatform().daemon()::start);
    }

    private static ColonnadeException refusal(CompletableFuture<Void> frames) {
        Throwable failure = assertThrows(CompletionException.class, frames.orTimeout(30, TimeUnit.SECONDS)::join)
                .getCause();
        assertThat(failure).isInstanceOf(ColonnadeException.class);
        return (ColonnadeException) failure;
    }
}

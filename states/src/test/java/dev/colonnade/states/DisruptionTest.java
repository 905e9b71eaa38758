package dev.colonnade.states;

import static dev.colonnade.states.Fixture.assertRefused;
import static dev.colonnade.states.Town.ALL;
import static dev.colonnade.states.Town.SEASON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Events;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.memory.SlabPool;
import dev.colonnade.states.Town.Act;
import dev.colonnade.states.Town.Bell;
import dev.colonnade.states.Town.Season;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Errors, interrupts, shrinking and closing, in a world with machines, a grid and a checkpoint. */
@Timeout(60)
class DisruptionTest {
    /** Three chunks, so that the workers share the work. */
    private static final int CITIZENS = 8200;

    private Town town = new Town(World.builder(), 3, CITIZENS);

    @AfterEach
    void close() {
        town.close();
    }

    @Test
    void errorOnAWorkerUndoesItsPushesMarksAndRequests() {
        town.schedule.system("overflow").concurrent().writes(Town.Brain.class).forEach((entity, frame) -> {
            town.acts.push(entity, Act.WALK);
            town.states.despawnOnEnter(entity, SEASON, Season.SPRING);
            town.states.request(SEASON, Season.AUTUMN);
            if (frame.step() == 0 && entity.index() % 4096 == 7) {
                overflow();
            }
        });
        List<Object> before = town.contents();

        assertThatThrownBy(() -> town.schedule.advance(0)).hasCauseInstanceOf(StackOverflowError.class);
        assertThat(town.contents()).isEqualTo(before);
        assertThat(town.states.requested(SEASON)).isEmpty();

        town.schedule.advance(0);
        assertThat(town.citizens).allMatch(citizen -> town.acts.stack(citizen).equals(List.of(Act.WALK)));
    }

    @Test
    void interruptedThreadGetsTheSameResultFromEveryFeature() {
        long expected = Snapshot.hash(busy(town).world);
        town.close();
        town = new Town(World.builder(), 3, CITIZENS);

        Thread.currentThread().interrupt();
        try {
            assertThat(Snapshot.hash(busy(town).world)).isEqualTo(expected);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void shrinkThatMovesMemoryKeepsStacksMarkersEventsAndCheckpointsAndEndsASearch() {
        town.schedule.system("hear").readsEvents(Bell.class).run(frame -> {
            Events<Bell> bells = frame.events(Bell.class);
            bells.forEach(town.log::add);
            IntStream.of(-1, bells.size(), Integer.MAX_VALUE)
                    .forEach(index ->
                            assertThatThrownBy(() -> bells.get(index)).isInstanceOf(IndexOutOfBoundsException.class));
        });
        town.schedule.initialize();
        // What follows lands in one thinly used slab.
        SlabPool pool = WorldAttachments.of(town.world).pool();
        pool.release(pool.allocate(16 << 20));
        town.decorate();
        town.world.emit(new Bell(1));
        town.grid.rebuild(town.world.select(ALL));
        Neighbours search = town.grid.newCursor().within(0, 0, 50);
        Checkpoint checkpoint = Checkpoint.of(town.world);
        List<Object> before = town.contents();

        town.world.shrink();

        assertRefused(CoreError.EXPIRED, search::next, "moved");
        assertThat(town.contents()).isEqualTo(before);
        town.world.clear();
        town.world.shrink();
        checkpoint.rewind();
        town.grid.rebuild(town.world.select(ALL));
        assertThat(town.contents()).isEqualTo(before);
        town.schedule.advance(0);
        assertThat(town.log).containsExactly(new Bell(1));
        checkpoint.close();
        assertRefused(CoreError.CLOSED, checkpoint::rewind, "checkpoint is closed");
    }

    @Test
    void closingFromAnotherThreadAtAnyMomentEndsInAnException() {
        SplittableRandom delays = new SplittableRandom(1);
        for (int round = 0; round < 12; round++) {
            Town doomed = town;
            var started = new CompletableFuture<Boolean>();
            var work = CompletableFuture.runAsync(
                    () -> {
                        started.complete(true);
                        while (true) {
                            busy(doomed);
                        }
                    },
                    Thread.ofPlatform().daemon()::start);
            started.join();
            LockSupport.parkNanos(delays.nextInt(20_000_000));
            doomed.world.close();

            // Between frames the access that the closing overtook may be the JDK's to refuse.
            assertThat(catchThrowable(work::join).getCause())
                    .hasMessageContaining("closed")
                    .isInstanceOfAny(ColonnadeException.class, IllegalStateException.class);
            doomed.close();
            town = new Town(World.builder(), 3, CITIZENS);
        }
    }

    /** Uses the stacks on the workers, a scope, the grid, a checkpoint and a snapshot. */
    private static Town busy(Town town) {
        try (var checkpoint = Checkpoint.of(town.world)) {
            town.states.despawnOnExit(town.world.select(ALL), SEASON, town.states.current(SEASON));
            town.states.requestForced(SEASON, Season.AUTUMN);
            town.schedule.step(1);
            checkpoint.rewind();
        }
        town.acts.push(town.citizens.getLast(), Act.IDLE);
        town.move = Move.pop();
        town.schedule.groups().enable("acts");
        town.schedule.step(1);
        town.grid.rebuild(town.world.select(ALL));
        Snapshot.of(town.world).restore(town.world);
        return town;
    }

    @SuppressWarnings("InfiniteRecursion")
    private static int overflow() {
        return overflow() + 1;
    }
}

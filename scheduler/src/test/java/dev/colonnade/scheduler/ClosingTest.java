package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** What closing a world frees, and what dropping one does. */
class ClosingTest extends Scene {
    private final List<Thread> threads = new ArrayList<>();

    @Test
    void closingAWorldClosesEveryScheduleFirstEvenIfOneFails() {
        world.spawn(new Count(1));
        Schedule second = threaded(world).build();
        logging("first").onDetach(_ -> failIf(true));
        second.system("second")
                .run(_ -> {})
                .onDetach(open -> log.add("saw " + open.stats().entities()));
        CompletableFuture<Integer> waiting = second.inbox().submit(_ -> 1);

        refused(SchedulerError.CALLBACK_FAILED, world::close);

        assertThat(log).containsExactly("saw 1");
        assertThat(waiting).isCancelled();
        assertThat(threads).hasSize(2).noneMatch(Thread::isAlive);
        refused(CoreError.CLOSED, world::stats);
        refused(CoreError.CLOSED, () -> second.step(1));
    }

    @Test
    void droppedWorldFreesItsMemoryAndThreads() {
        MemorySegment column = columnOfADroppedWorld();
        assertThat(threads).hasSize(2);
        collectUntil(() -> !column.scope().isAlive() && threads.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void droppedScheduleEndsItsThreadsAndLeavesTheWorldAsItWas() {
        threaded(world).build().step(1);
        long hash = Snapshot.hash(world);
        collectUntil(() -> threads.stream().noneMatch(Thread::isAlive));
        assertThat(Snapshot.hash(world)).isEqualTo(hash);
    }

    @Test
    void sharedPoolEndsItsThreadsOnlyOnceNoScheduleCanUseIt() {
        Schedule user = Schedule.builder(world)
                .workers(WorkerPool.of(2, this::newThread))
                .build();
        WorkerPool.of(2, this::newThread);
        collectUntil(() -> !threads.getLast().isAlive());
        assertThat(threads.getFirst().isAlive()).isTrue();
        user.close();
    }

    @Test
    void closeFreesAllButWhatAChannelHoldsAndThatAfterwards() throws Exception {
        world.spawnMany(400_000, Count.class, Count::new);
        List<MemorySegment> columns = columns(world);
        MemorySegment held = columns.get(columns.size() / 2);
        Pipe pipe = Pipe.open();
        try (var source = pipe.source();
                var sink = pipe.sink()) {
            Thread reader = Thread.ofPlatform().daemon().start(() -> read(source, held.asByteBuffer()));
            collectUntil(() -> isInNativeRead(reader));

            world.close();
            assertThat(columns)
                    .allMatch(
                            column -> column.scope().isAlive() == column.scope().equals(held.scope()));

            sink.write(ByteBuffer.allocate(1));
            reader.join();
        }
        collectUntil(() -> !held.scope().isAlive());
    }

    private static boolean isInNativeRead(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return stack.length > 0
                && stack[0].isNativeMethod()
                && stack[0].getMethodName().startsWith("read");
    }

    private static void read(Pipe.SourceChannel source, ByteBuffer target) {
        try {
            source.read(target);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private MemorySegment columnOfADroppedWorld() {
        World dropped = World.create();
        dropped.spawn(new Count(1));
        threaded(dropped).build().step(1);
        return columns(dropped).getFirst();
    }

    private static List<MemorySegment> columns(World of) {
        List<MemorySegment> columns = new ArrayList<>();
        of.select(ALL.write(Count.class))
                .columns(rows -> columns.add(rows.write(COUNT).segment()));
        return columns;
    }

    private Schedule.Builder threaded(World of) {
        return Schedule.builder(of).threads(3).threadFactory(this::newThread);
    }

    private Thread newThread(Runnable task) {
        threads.add(Thread.ofPlatform().daemon().unstarted(task));
        return threads.getLast();
    }

    private static void collectUntil(BooleanSupplier done) {
        for (int round = 0; round < 300 && !done.getAsBoolean(); round++) {
            System.gc();
            LockSupport.parkNanos(20_000_000);
        }
        assertThat(done.getAsBoolean()).isTrue();
    }
}

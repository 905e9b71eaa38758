package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the workers come from, and sharing them. */
class ThreadsTest extends Scene {
    private final List<Thread> made = new ArrayList<>();
    private final ThreadFactory factory = task -> {
        made.add(Thread.ofPlatform().daemon().unstarted(task));
        return made.getLast();
    };

    @Test
    void scheduleRunsOn1024Threads() {
        crowd(1024);
        Form.UPDATE.write(schedule.system("add"), ALL, (_, count, _) -> count + 1);
        frame();
        assertThat(counts()).isEqualTo(crowdPlus(1));
    }

    @Test
    void oneThreadStartsNone() {
        assertThat(threadsUsed(Schedule.builder(world).threads(1).threadFactory(factory), 1))
                .containsExactly(Thread.currentThread());
        assertThat(made).isEmpty();
    }

    @Test
    void hostsFactoryMakesTheWorkersAndClosingEndsThem() {
        Set<Thread> used = threadsUsed(Schedule.builder(world).threads(3).threadFactory(factory), 3);
        assertThat(used).hasSize(3).containsAll(made).contains(Thread.currentThread());
        assertThat(made).hasSize(2).noneMatch(Thread::isAlive);
    }

    @Test
    void virtualThreadsCanBeWorkers() {
        assertThat(threadsUsed(
                        Schedule.builder(world)
                                .threads(2)
                                .threadFactory(Thread.ofVirtual().factory()),
                        2))
                .anyMatch(Thread::isVirtual);
    }

    @Test
    void sharedPoolOutlivesItsSchedulesAndTheyOutliveIt() {
        WorkerPool pool = WorkerPool.of(2, factory);
        for (int i = 0; i < 2; i++) {
            assertThat(threadsUsed(Schedule.builder(world).workers(pool), 2)).containsAll(made);
        }
        pool.close();
        assertThat(made).hasSize(1).noneMatch(Thread::isAlive);
        assertThat(threadsUsed(Schedule.builder(world).workers(pool), 1)).containsExactly(Thread.currentThread());
    }

    @Test
    void manyWorldsShareAPoolFromSeveralThreads() {
        try (WorkerPool pool = WorkerPool.of(3, factory);
                var hosts = Executors.newFixedThreadPool(4)) {
            var totals = IntStream.range(0, 12)
                    .mapToObj(_ -> CompletableFuture.supplyAsync(() -> simulate(pool), hosts))
                    .toList();
            assertThat(totals).map(CompletableFuture::join).containsOnly(10L * CROWD);
        }
        assertThat(made).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void systemsThatWaitForWorkOnTheirOwnPoolDoNotStarveIt(int threads) {
        try (WorkerPool pool = WorkerPool.of(threads);
                Schedule outer = Schedule.builder(world).workers(pool).build()) {
            IntStream.range(0, 5)
                    .forEach(i -> outer.system("nest" + i).concurrent().run(_ -> log.add("" + simulate(pool))));
            outer.step(1);
        }
        assertThat(log).hasSize(5).containsOnly("" + 10 * CROWD);
    }

    @Test
    void worldMovesBetweenThreadsBetweenFrames() throws InterruptedException {
        crowd(2);
        Form.UPDATE.write(schedule.system("add"), ALL, (_, count, _) -> count + 1);
        for (int i = 0; i < 3; i++) {
            Thread.ofPlatform().start(this::frame).join();
        }
        assertThat(counts()).isEqualTo(crowdPlus(3));
    }

    private static long simulate(WorkerPool pool) {
        try (World own = World.create();
                Schedule steps = Schedule.builder(own).workers(pool).build()) {
            own.spawnMany(CROWD, Count.class, _ -> new Count(0));
            Form.UPDATE.write(steps.system("add"), ALL, (_, count, _) -> count + 1);
            Form.COLUMNS.visit(
                    steps.system("sum").reduces(TOTAL), ALL, (_, count, frame) -> frame.reduce(TOTAL, count.value()));
            steps.step(10);
            return own.resources().get(Total.class).value();
        }
    }

    /** Runs a frame whose chunks wait until so many threads have each taken one. */
    private Set<Thread> threadsUsed(Schedule.Builder builder, int expected) {
        world.spawnMany(CROWD, Count.class, Count::new);
        Set<Thread> used = ConcurrentHashMap.newKeySet();
        CountDownLatch arrived = new CountDownLatch(expected);
        try (Schedule own = builder.build()) {
            own.system("meet").columns(ALL, (_, _) -> {
                used.add(Thread.currentThread());
                arrived.countDown();
                await(arrived);
            });
            own.step(1);
        }
        return used;
    }
}

package dev.colonnade.bench.jmh;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A step of an epidemic among 200,000 agents with a million random contacts. Every agent counts its infectious contacts,
 * and then may catch the illness or recover. The recovered can fall ill again, so about half are ill at any time.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class LinkBenchmark {
    private static final int AGENTS = 200_000;
    private static final int LINKS = 1_000_000;
    private static final float RISK = 0.02f;
    private static final float RECOVERY = 0.1f;

    record Health(boolean infectious) {}

    record Exposure(int contacts) {}

    record Agent(Health health, Exposure exposure) implements Bundle {}

    private static final Link<Void> CONTACTS = Link.of("contacts").undirected();
    private static final BooleanField INFECTIOUS = Component.of(Health.class).booleanField("infectious");

    /** Returns distinct pairs of agents, as the lower times the number of agents plus the higher. */
    private static long[] contacts() {
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> new int[] {random.nextInt(AGENTS), random.nextInt(AGENTS)})
                .filter(pair -> pair[0] < pair[1])
                .mapToLong(pair -> (long) pair[0] * AGENTS + pair[1])
                .distinct()
                .limit(LINKS)
                .toArray();
    }

    public static class Network extends Running {
        @Param("1")
        int threads;

        private long[] pairs = {};
        private List<Entity> agents = List.of();

        @Setup
        public void setUp() {
            world = World.create();
            schedule = Schedule.builder(world).threads(threads).build();
            world.spawnMany(AGENTS, Agent.class, i -> new Agent(new Health(i % 2 == 0), new Exposure(0)));
            agents = world.select(Query.all()).entities();
            pairs = contacts();
            link();
            schedule.system("expose").looksUp(Health.class).update(Exposure.class, Entity.class, (_, self, tick) -> {
                int sick = 0;
                for (var other = tick.linked(self, CONTACTS); other.next(); ) {
                    sick += other.get(INFECTIOUS) ? 1 : 0;
                }
                return new Exposure(sick);
            });
            schedule.system("infect")
                    .update(
                            Health.class,
                            Exposure.class,
                            (health, exposure, tick) -> new Health(tick.randomFloat()
                                    < (health.infectious() ? 1 - RECOVERY : RISK * exposure.contacts())));
            schedule.warmUp();
        }

        void link() {
            world.links(CONTACTS)
                    .addAll(
                            LINKS,
                            i -> agents.get((int) (pairs[i] / AGENTS)),
                            i -> agents.get((int) (pairs[i] % AGENTS)));
        }
    }

    /** Each agent's contacts stand together, in ascending order, from its start up to the next agent's. */
    @State(Scope.Benchmark)
    public static class Plain {
        final int[] starts = new int[AGENTS + 1];
        final boolean[] infectious = new boolean[AGENTS];
        final int[] exposure = new int[AGENTS];
        final SplittableRandom random = new SplittableRandom(2);
        int[] others = {};

        @Setup
        public void setUp() {
            long[] both = Arrays.stream(contacts())
                    .flatMap(pair -> Arrays.stream(new long[] {pair, pair % AGENTS * AGENTS + pair / AGENTS}))
                    .sorted()
                    .toArray();
            others = Arrays.stream(both).mapToInt(pair -> (int) (pair % AGENTS)).toArray();
            Arrays.stream(both).forEach(pair -> starts[(int) (pair / AGENTS) + 1]++);
            Arrays.parallelPrefix(starts, Integer::sum);
            IntStream.range(0, AGENTS).forEach(i -> infectious[i] = i % 2 == 0);
        }
    }

    @Benchmark
    public void step(Network network) {
        network.schedule.step(1);
    }

    @Benchmark
    public void arrays(Plain plain) {
        int[] starts = plain.starts;
        int[] others = plain.others;
        boolean[] infectious = plain.infectious;
        int[] exposure = plain.exposure;
        for (int agent = 0; agent < AGENTS; agent++) {
            int sick = 0;
            for (int at = starts[agent], end = starts[agent + 1]; at < end; at++) {
                sick += infectious[others[at]] ? 1 : 0;
            }
            exposure[agent] = sick;
        }
        for (int agent = 0; agent < AGENTS; agent++) {
            infectious[agent] = plain.random.nextFloat() < (infectious[agent] ? 1 - RECOVERY : RISK * exposure[agent]);
        }
    }

    /** Cuts all links, and adds them again in one call. */
    @Benchmark
    public void build(Network network) {
        network.world.links(CONTACTS).clear();
        network.link();
    }
}

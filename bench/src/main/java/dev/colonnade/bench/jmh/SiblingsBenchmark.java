package dev.colonnade.bench.jmh;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Hierarchy;
import dev.colonnade.core.Query;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Detaching the first of a parent's children and attaching it as the last, at very different numbers of children. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up method.
public class SiblingsBenchmark {
    public static class Family extends Running {
        @Param({"10", "1000000"})
        int siblings;

        Hierarchy hierarchy;
        List<Entity> children;
        Entity parent;
        int next;

        @Setup
        public void setUp() {
            start(siblings, 1);
            hierarchy = world.hierarchy();
            children = world.select(Query.all()).entities();
            parent = world.spawn();
            children.forEach(child -> hierarchy.attach(child, parent));
        }
    }

    @Benchmark
    public void detachAndAttach(Family state) {
        Entity child = state.children.get(state.next);
        state.next = state.next + 1 == state.siblings ? 0 : state.next + 1;
        state.hierarchy.detach(child);
        state.hierarchy.attach(child, state.parent);
    }
}

package dev.colonnade.bench.jmh;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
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

/** A system and a selection over 100 holders of a sparse type, which are spread over a small or a large world. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class SparseBenchmark extends Running {
    private static final int HOLDERS = 100;

    record Burning(int frames) {}

    @Param({"10000", "10000000"})
    public int entities;

    private Selection all;
    private long sum;

    @Setup
    public void build() {
        start(entities, 1);
        world.define(Component.of(Burning.class).sparse());
        all = world.select(Query.all());
        List<Entity> handles = all.entities();
        SplittableRandom random = new SplittableRandom(1);
        int gap = entities / HOLDERS;
        for (int i = 0; i < HOLDERS; i++) {
            world.set(handles.get(i * gap + random.nextInt(gap)), new Burning(0));
        }
        schedule.system("burn").update(Burning.class, (burning, _) -> new Burning(burning.frames() + 1));
    }

    @Benchmark
    public void system() {
        frame();
    }

    @Benchmark
    public long selection() {
        all.forEach(Burning.class, (_, burning) -> sum += burning.frames());
        return sum;
    }
}

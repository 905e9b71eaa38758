package dev.colonnade.bench.jmh;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Finding a random entity by an indexed field, beside a {@code HashMap} that is kept by hand. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class FieldIndexBenchmark {
    record NetworkId(long value) {}

    private static final Field ID = Component.of(NetworkId.class).field("value");

    @Param({"1000", "1000000"})
    public int entities;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Map<Long, Entity> byHand = new HashMap<>();
    private World world;
    private long[] ids;
    private List<Entity> handles;

    @Setup(Level.Trial)
    public void build() {
        world = World.create();
        world.define(Component.of(NetworkId.class).indexedBy("value"));
        ids = random.longs(entities).toArray();
        handles = world.spawnColumns(List.of(NetworkId.class), spawner -> spawner.add(entities, List.of(ids)));
        for (int i = 0; i < entities; i++) {
            byHand.put(ids[i], handles.get(i));
        }
    }

    @TearDown
    public void close() {
        world.close();
    }

    @Benchmark
    public @Nullable Entity hashMap() {
        return byHand.get(ids[random.nextInt(entities)]);
    }

    @Benchmark
    public Entity search() {
        return world.entityWith(ID, ids[random.nextInt(entities)]).orElseThrow();
    }

    @Benchmark
    public Entity writeAndSearch() {
        int chosen = random.nextInt(entities);
        ids[chosen] = random.nextLong();
        world.set(handles.get(chosen), new NetworkId(ids[chosen]));
        return world.entityWith(ID, ids[chosen]).orElseThrow();
    }
}

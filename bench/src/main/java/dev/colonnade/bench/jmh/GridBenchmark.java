package dev.colonnade.bench.jmh;

import dev.colonnade.core.Component;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A neighbour grid over a million entities in random places, one per cell on average. Times are per entity. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(GridBenchmark.ENTITIES)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class GridBenchmark {
    static final int SIDE = 1000;
    static final int ENTITIES = SIDE * SIDE;

    record Place(float x, float y) {}

    private static final FloatField X = Component.of(Place.class).floatField("x");
    private static final FloatField Y = Component.of(Place.class).floatField("y");

    private final float[] xs = new float[ENTITIES];
    private final float[] ys = new float[ENTITIES];
    private final int[] starts = new int[SIDE * SIDE];
    private final long[] sorted = new long[2 * ENTITIES];
    private World world;
    private Grid grid;

    @Setup
    public void populate() {
        var random = new SplittableRandom(1);
        for (int i = 0; i < ENTITIES; i++) {
            xs[i] = random.nextFloat(SIDE);
            ys[i] = random.nextFloat(SIDE);
        }
        world = World.create();
        world.spawnMany(ENTITIES, Place.class, i -> new Place(xs[i], ys[i]));
        grid = Grid.builder(world)
                .wrappedAxis(X, 0, SIDE)
                .wrappedAxis(Y, 0, SIDE)
                .cellSize(1)
                .build();
        rebuild();
    }

    @TearDown
    public void close() {
        world.close();
    }

    @Benchmark
    public void rebuild() {
        grid.rebuild(world.select(Query.all()));
    }

    /** The baseline: a one-level counting sort of the same entries, on plain arrays. */
    @Benchmark
    public long[] rebuildPlainArrays() {
        Arrays.fill(starts, 0);
        for (int i = 0; i < ENTITIES; i++) {
            starts[((int) ys[i]) * SIDE + (int) xs[i]]++;
        }
        for (int cell = 1; cell < starts.length; cell++) {
            starts[cell] += starts[cell - 1];
        }
        for (int i = ENTITIES - 1; i >= 0; i--) {
            int target = --starts[((int) ys[i]) * SIDE + (int) xs[i]];
            sorted[2 * target] = i;
            sorted[2 * target + 1] = (long) Float.floatToRawIntBits(xs[i]) << 32 | Float.floatToRawIntBits(ys[i]);
        }
        return sorted;
    }

    /** Visits the neighbours of every entity within one cell's width: about four. */
    @Benchmark
    public double search() {
        double sum = 0;
        for (int i = 0; i < ENTITIES; i++) {
            for (var near = grid.cursor().within(xs[i], ys[i], 1); near.next(); ) {
                sum += near.distanceSquared();
            }
        }
        return sum;
    }
}

package dev.colonnade.bench.jmh;

import dev.colonnade.core.Coordinates;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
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

/** Heat spreading to four neighbours on a torus of a million cells, on one thread. Times are per cell. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(LatticeBenchmark.SIDE * LatticeBenchmark.SIDE)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class LatticeBenchmark {
    static final int SIDE = 1000;

    record Heat(float degrees) {}

    private float[] heat = new float[SIDE * SIDE];
    private float[] next = new float[SIDE * SIDE];
    private World world;
    private Schedule schedule;

    @Setup
    public void populate() {
        for (int i = 0; i < heat.length; i++) {
            heat[i] = 1 + i % 17;
        }
        world = World.create();
        Lattice plate = Lattice.builder(world)
                .wrappedAxis(SIDE)
                .wrappedAxis(SIDE)
                .cells(Heat.class)
                .build();
        plate.fill(at -> new Heat(heat[at.y() * SIDE + at.x()]));
        schedule = Schedule.builder(world).threads(1).build();
        schedule.system("spread").readsResource(Lattice.class).update(Heat.class, Coordinates.class, (own, at, _) -> {
            float around = 0;
            for (int d = -1; d <= 1; d += 2) {
                around += plate.get(at.x() + d, at.y(), Heat.class).degrees();
                around += plate.get(at.x(), at.y() + d, Heat.class).degrees();
            }
            return new Heat(own.degrees() / 2 + around / 8);
        });
        schedule.warmUp();
    }

    @TearDown
    public void close() {
        world.close();
    }

    @Benchmark
    public void spread() {
        schedule.step(1);
    }

    /** The baseline: two plain arrays that take turns. */
    @Benchmark
    public void spreadPlainArrays() {
        float[] from = heat;
        float[] to = next;
        for (int y = 0; y < SIDE; y++) {
            int line = y * SIDE;
            int above = Math.floorMod(y - 1, SIDE) * SIDE;
            int below = Math.floorMod(y + 1, SIDE) * SIDE;
            for (int x = 0; x < SIDE; x++) {
                int left = x == 0 ? SIDE - 1 : x - 1;
                int right = x == SIDE - 1 ? 0 : x + 1;
                float around = from[line + left] + from[above + x] + from[line + right] + from[below + x];
                to[line + x] = from[line + x] / 2 + around / 8;
            }
        }
        heat = to;
        next = from;
    }
}

package dev.colonnade.bench.jmh;

import dev.colonnade.core.Component;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Tick;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Each of a million unevenly spread entities adds up the offsets and the velocities of those within one cell's width,
 * on one thread. Times are per entity, and leave out the grid's rebuild.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(NeighbourBenchmark.ENTITIES)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class NeighbourBenchmark {
    static final int ENTITIES = 1_000_000;

    /** How the entities lie. */
    public enum Layout {
        /** At random, with one in every sixteenth cell. */
        EMPTY(4000),

        /** In clumps of a hundred, each as wide as a cell. */
        CLUMPS(1000);

        private final int side;

        Layout(int side) {
            this.side = side;
        }
    }

    record Position(float x, float y) {}

    record Velocity(float x, float y) {}

    record Pull(float x, float y, float vx, float vy, int count) {}

    private static final FloatField X = Component.of(Position.class).floatField("x");
    private static final FloatField Y = Component.of(Position.class).floatField("y");
    private static final FloatField VX = Component.of(Velocity.class).floatField("x");
    private static final FloatField VY = Component.of(Velocity.class).floatField("y");

    @Param
    public Layout layout;

    private World world;
    private Schedule lifted;
    private Schedule plain;

    @Setup
    public void populate() {
        int side = layout.side;
        var random = new SplittableRandom(1);
        var positions = new Position[ENTITIES];
        double[] clumps = random.doubles(2 * ENTITIES / 100, 0, side - 2).toArray();
        Arrays.setAll(positions, _ -> {
            int clump = 2 * random.nextInt(clumps.length / 2);
            return layout == Layout.CLUMPS
                    ? new Position(
                            (float) clumps[clump] + random.nextFloat(), (float) clumps[clump + 1] + random.nextFloat())
                    : new Position(random.nextFloat(side), random.nextFloat(side));
        });
        world = World.create();
        for (Position position : positions) {
            world.spawn(position, new Velocity(position.y(), position.x()), new Pull(0, 0, 0, 0, 0));
        }
        Grid.builder(world)
                .axis(X, 0, side)
                .axis(Y, 0, side)
                .cellSize(1)
                .carry(VX, VY)
                .build()
                .rebuild(world.select(Query.all()));

        lifted = Schedule.builder(world).threads(1).build();
        lifted.system("pull")
                .readsResource(Grid.class)
                .update(Pull.class, Position.class, (_, p, tick) -> pull(p, tick));
        lifted.warmUp();
        // A call through an interface that is not sealed does not lift.
        BiFunction<Position, Tick, Pull> opaque = NeighbourBenchmark::pull;
        plain = Schedule.builder(world).threads(1).build();
        plain.system("pull")
                .readsResource(Grid.class)
                .update(Pull.class, Position.class, (_, p, tick) -> opaque.apply(p, tick));
    }

    @TearDown
    public void close() {
        lifted.close();
        plain.close();
        world.close();
    }

    @Benchmark
    public void lifted() {
        lifted.step(1);
    }

    /** The same lambda, called for each entity. */
    @Benchmark
    public void cursor() {
        plain.step(1);
    }

    private static Pull pull(Position p, Tick tick) {
        float x = 0;
        float y = 0;
        float vx = 0;
        float vy = 0;
        int count = 0;
        for (var near = tick.resource(Grid.class).cursor().within(p.x(), p.y(), 1); near.next(); ) {
            x += (float) near.dx();
            y += (float) near.dy();
            vx += near.get(VX);
            vy += near.get(VY);
            count++;
        }
        return new Pull(x, y, vx, vy, count);
    }
}

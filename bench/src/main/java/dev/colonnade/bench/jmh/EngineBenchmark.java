package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Bodies.Position;
import dev.colonnade.bench.jmh.Bodies.Velocity;
import dev.colonnade.core.Component;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Query;
import dev.colonnade.core.Rows;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Update;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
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

/** {@code position += velocity * dt} through the engine's own loops, beside plain arrays. A score is one frame. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up methods.
public class EngineBenchmark {
    private static final VectorSpecies<Float> LANES = FloatVector.SPECIES_PREFERRED;
    private static final FloatField X = Component.of(Position.class).floatField("x");
    private static final FloatField Y = Component.of(Position.class).floatField("y");
    private static final FloatField Z = Component.of(Position.class).floatField("z");
    private static final FloatField VX = Component.of(Velocity.class).floatField("x");
    private static final FloatField VY = Component.of(Velocity.class).floatField("y");
    private static final FloatField VZ = Component.of(Velocity.class).floatField("z");

    @State(Scope.Benchmark)
    public static class Size {
        @Param({"1000000", "10000000"})
        int entities;
    }

    @State(Scope.Benchmark)
    public static class Arrays {
        float[][] columns;

        @Setup
        public void setUp(Size size) {
            columns = new float[6][size.entities];
            Stream.of(columns).forEach(column -> java.util.Arrays.fill(column, 1));
        }
    }

    public static class VectorColumns extends Running {
        @Param({"1", "2"})
        int threads;

        @Setup
        public void setUp(Size size) {
            start(size.entities, threads);
            schedule.system("move")
                    .rollback(false)
                    .columns(Query.all().write(Position.class).read(Velocity.class), EngineBenchmark::move);
        }
    }

    /** The general loop, which builds records for the lambda, after ten other lambdas have been through the engine. */
    public static class RecordLoop extends Running {
        @Param({"false", "true"})
        boolean rollback;

        @Setup
        public void setUp(Size size) {
            OtherSystems.exercise();
            start(size.entities, 1);
            // The lifter cannot see through the interface, and the JIT can.
            Update.Of2<Position, Velocity> move = (p, v, tick) ->
                    new Position(p.x() + v.x() * tick.dt(), p.y() + v.y() * tick.dt(), p.z() + v.z() * tick.dt());
            schedule.system("move")
                    .rollback(rollback)
                    .update(Position.class, Velocity.class, (p, v, tick) -> move.apply(p, v, tick));
            if (!schedule.explain().contains("not lifted")) {
                throw new IllegalStateException("This benchmark must run the general loop:\n" + schedule.explain());
            }
        }
    }

    @Benchmark
    public void arrays(Arrays state) {
        float[] x = state.columns[0];
        float[] y = state.columns[1];
        float[] z = state.columns[2];
        float[] vx = state.columns[3];
        float[] vy = state.columns[4];
        float[] vz = state.columns[5];
        for (int i = 0; i < x.length; i++) {
            x[i] += vx[i] * Bodies.DT;
            y[i] += vy[i] * Bodies.DT;
            z[i] += vz[i] * Bodies.DT;
        }
    }

    @Benchmark
    public void vectorColumns(VectorColumns state) {
        state.frame();
    }

    @Benchmark
    public void recordLoop(RecordLoop state) {
        state.frame();
    }

    private static void move(Rows rows, Frame frame) {
        move(
                rows.write(X).segment(),
                rows.write(Y).segment(),
                rows.write(Z).segment(),
                rows.read(VX).segment(),
                rows.read(VY).segment(),
                rows.read(VZ).segment(),
                frame.dt());
    }

    private static void move(
            MemorySegment x,
            MemorySegment y,
            MemorySegment z,
            MemorySegment vx,
            MemorySegment vy,
            MemorySegment vz,
            float dt) {
        long at = 0;
        for (; at <= x.byteSize() - LANES.vectorByteSize(); at += LANES.vectorByteSize()) {
            addLanes(x, vx, at, dt);
            addLanes(y, vy, at, dt);
            addLanes(z, vz, at, dt);
        }
        for (; at < x.byteSize(); at += Float.BYTES) {
            addOne(x, vx, at, dt);
            addOne(y, vy, at, dt);
            addOne(z, vz, at, dt);
        }
    }

    private static void addLanes(MemorySegment position, MemorySegment velocity, long at, float dt) {
        ByteOrder order = ByteOrder.nativeOrder();
        FloatVector.fromMemorySegment(LANES, position, at, order)
                .add(FloatVector.fromMemorySegment(LANES, velocity, at, order).mul(dt))
                .intoMemorySegment(position, at, order);
    }

    private static void addOne(MemorySegment position, MemorySegment velocity, long at, float dt) {
        position.set(
                ValueLayout.JAVA_FLOAT,
                at,
                position.get(ValueLayout.JAVA_FLOAT, at) + velocity.get(ValueLayout.JAVA_FLOAT, at) * dt);
    }
}

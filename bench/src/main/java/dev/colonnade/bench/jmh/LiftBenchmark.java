package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Particles.Position;
import dev.colonnade.bench.jmh.Particles.Velocity;
import dev.colonnade.core.Component;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Query;
import dev.colonnade.core.Rows;
import dev.colonnade.scheduler.Simd;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.SplittableRandom;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One warm frame of lifted lambdas, beside the hand-written, scalar and unfused forms that they are judged against. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
@State(Scope.Benchmark)
public class LiftBenchmark {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final FloatField[] POSITION = axes(Component.of(Position.class));
    private static final FloatField[] VELOCITY = axes(Component.of(Velocity.class));

    @Param({"1000000", "10000000"})
    int entities;

    /** A schedule with the systems that a name stands for. */
    @State(Scope.Benchmark)
    public static class Systems {
        @Param({
            "move-lambda",
            "move-by-hand",
            "bounce-simd",
            "bounce-scalar",
            "bounce-unlifted",
            "five-fused",
            "five-unfused"
        })
        String systems;

        Particles particles;

        @Setup
        public void build(LiftBenchmark size) {
            Simd simd = systems.equals("bounce-scalar") ? Simd.OFF : Simd.AUTO;
            particles = new Particles(size.entities, simd, !systems.equals("five-unfused"));
            switch (systems) {
                case "move-lambda" -> particles.addMove();
                case "move-by-hand" ->
                    particles
                            .schedule
                            .system("move")
                            .rollback(false)
                            .columns(
                                    Query.all().write(Position.class).read(Velocity.class),
                                    (rows, frame) -> moveByHand(rows, frame.dt()));
                case "bounce-simd", "bounce-scalar" -> particles.addBounce();
                case "bounce-unlifted" -> particles.addUnliftedBounce();
                case "five-fused", "five-unfused" -> particles.addFive();
                default -> throw new IllegalArgumentException("No systems are called " + systems);
            }
            particles.schedule.warmUp();
        }

        @TearDown
        public void close() {
            particles.close();
        }
    }

    /** The same values in one heap array per field. */
    @State(Scope.Benchmark)
    public static class Columns {
        float[][] position;
        float[][] velocity;

        @Setup
        public void fill(LiftBenchmark size) {
            position = new float[3][size.entities];
            velocity = new float[3][size.entities];
            SplittableRandom random = new SplittableRandom(1);
            for (int i = 0; i < size.entities; i++) {
                var particle = Particles.particle(random);
                position[0][i] = particle.position().x();
                position[1][i] = particle.position().y();
                position[2][i] = particle.position().z();
                velocity[0][i] = particle.velocity().x();
                velocity[1][i] = particle.velocity().y();
                velocity[2][i] = particle.velocity().z();
            }
        }
    }

    @Benchmark
    public void frame(Systems state) {
        state.particles.frame();
    }

    @Benchmark
    public void moveArrays(Columns columns) {
        for (int axis = 0; axis < 3; axis++) {
            float[] position = columns.position[axis];
            float[] velocity = columns.velocity[axis];
            for (int i = 0; i < position.length; i++) {
                position[i] += velocity[i] * Particles.DT;
            }
        }
    }

    private static void moveByHand(Rows rows, float dt) {
        for (int axis = 0; axis < 3; axis++) {
            moveAxis(
                    rows.write(POSITION[axis]).segment(),
                    rows.read(VELOCITY[axis]).segment(),
                    rows.size(),
                    dt);
        }
    }

    private static void moveAxis(MemorySegment position, MemorySegment velocity, int rows, float dt) {
        ByteOrder order = ByteOrder.nativeOrder();
        int whole = SPECIES.loopBound(rows);
        for (long at = 0; at < (long) whole * Float.BYTES; at += SPECIES.vectorByteSize()) {
            FloatVector.fromMemorySegment(SPECIES, position, at, order)
                    .add(FloatVector.fromMemorySegment(SPECIES, velocity, at, order)
                            .mul(dt))
                    .intoMemorySegment(position, at, order);
        }
        for (int i = whole; i < rows; i++) {
            float moved = position.getAtIndex(ValueLayout.JAVA_FLOAT, i)
                    + velocity.getAtIndex(ValueLayout.JAVA_FLOAT, i) * dt;
            position.setAtIndex(ValueLayout.JAVA_FLOAT, i, moved);
        }
    }

    private static FloatField[] axes(Component<?> component) {
        return Stream.of("x", "y", "z").map(component::floatField).toArray(FloatField[]::new);
    }
}

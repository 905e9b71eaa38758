package dev.colonnade.bench.jmh;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Propagating positions down a tree of a million with four children each, per entity. Before each frame, and outside the
 * timing, every local value changes, and a leaf gets another parent, so the tree is walked anew.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(PropagationBenchmark.ENTITIES)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class PropagationBenchmark {
    static final int ENTITIES = 1_000_000;
    private static final int FAN_OUT = 4;

    record Local(float x, float y) {}

    record Global(float x, float y) {}

    record Node(Local local, Global global) implements Bundle {}

    public static class Tree extends Running {
        @Param("1")
        int threads;

        private List<Entity> nodes = List.of();
        private int frames;

        @Setup
        public void setUp() {
            world = World.create();
            schedule = Schedule.builder(world).threads(threads).build();
            world.spawnMany(ENTITIES, Node.class, _ -> new Node(new Local(0, 0), new Global(0, 0)));
            nodes = world.select(Query.all()).entities();
            for (int i = 1; i < ENTITIES; i++) {
                world.hierarchy().attach(nodes.get(i), nodes.get((i - 1) / FAN_OUT));
            }
            schedule.system("place")
                    .propagate(
                            Relation.PARENT,
                            Global.class,
                            Local.class,
                            local -> new Global(local.x(), local.y()),
                            (parent, local) -> new Global(parent.x() + local.x(), parent.y() + local.y()));
            schedule.warmUp();
        }

        @Setup(Level.Invocation)
        public void change() {
            frames++;
            world.select(Query.all()).set(new Local(frames, -frames));
            world.hierarchy().attach(nodes.getLast(), nodes.get((ENTITIES - 2) / FAN_OUT - frames % 2));
        }
    }

    @State(Scope.Benchmark)
    public static class Plain {
        final int[] parents = new int[ENTITIES];
        final float[] localX = new float[ENTITIES];
        final float[] localY = new float[ENTITIES];
        final float[] globalX = new float[ENTITIES];
        final float[] globalY = new float[ENTITIES];
        private int frames;

        @Setup
        public void setUp() {
            for (int i = 1; i < ENTITIES; i++) {
                parents[i] = (i - 1) / FAN_OUT;
            }
        }

        @Setup(Level.Invocation)
        public void change() {
            frames++;
            for (int i = 0; i < ENTITIES; i++) {
                localX[i] = frames;
                localY[i] = -frames;
            }
        }
    }

    @Benchmark
    public void propagate(Tree tree) {
        tree.frame();
    }

    @Benchmark
    public void plainArrays(Plain plain) {
        int[] parents = plain.parents;
        float[] localX = plain.localX;
        float[] localY = plain.localY;
        float[] globalX = plain.globalX;
        float[] globalY = plain.globalY;
        globalX[0] = localX[0];
        globalY[0] = localY[0];
        for (int i = 1; i < ENTITIES; i++) {
            globalX[i] = globalX[parents[i]] + localX[i];
            globalY[i] = globalY[parents[i]] + localY[i];
        }
    }
}

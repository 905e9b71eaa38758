package dev.colonnade.bench.jmh;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Hierarchy;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.World;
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
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A tower, its turret and the turret's barrel, with a position of its own and a handle inside. A score is one tower. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 30)
@Measurement(iterations = 40)
@OperationsPerInvocation(PrefabBenchmark.TOWERS)
@Fork(1)
public class PrefabBenchmark {
    static final int TOWERS = 100_000;

    record Position(float x, float y) {}

    record Health(int points) {}

    record Turret(float angle, float range) {}

    record Barrel(Entity tower, float reload) {}

    private static final Prefab TOWER = Prefab.of(new Position(0, 0), new Health(50))
            .named("tower")
            .child(Prefab.of(new Position(0, 1), new Turret(0, 9))
                    .child(Prefab.of(new Position(1, 0), new Barrel(Prefab.ref("tower"), 2))));

    private final World world = World.create();

    @Setup(Level.Iteration)
    public void empty() {
        world.clear();
    }

    @TearDown
    public void close() {
        world.close();
    }

    @Benchmark
    public void byHand() {
        Hierarchy hierarchy = world.hierarchy();
        for (int i = 0; i < TOWERS; i++) {
            Entity tower = world.spawn(new Position(i, 0), new Health(50));
            Entity turret = world.spawn(new Position(0, 1), new Turret(0, 9));
            Entity barrel = world.spawn(new Position(1, 0), new Barrel(tower, 2));
            hierarchy.attach(turret, tower);
            hierarchy.attach(barrel, turret);
        }
    }

    @Benchmark
    public void prefab() {
        for (int i = 0; i < TOWERS; i++) {
            world.spawn(TOWER, new Position(i, 0));
        }
    }

    @Benchmark
    public List<Entity> many() {
        return world.spawnMany(TOWERS, TOWER, i -> new Position(i, 0));
    }
}

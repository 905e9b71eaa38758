package dev.colonnade.bench.jmh;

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
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** A system over the 100 members of a horde, which are spread evenly over a small or a large world. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class RelatedBenchmark {
    private static final int MEMBERS = 100;
    private static final Relation MEMBER_OF = Relation.of("member of");

    record Morale(int points) {}

    public static class Horde extends Running {
        @Param({"10000", "1000000"})
        int entities;

        @Setup
        public void setUp() {
            world = World.create();
            schedule = Schedule.builder(world).threads(1).build();
            world.spawnMany(entities, Morale.class, Morale::new);
            List<Entity> all = world.select(Query.all()).entities();
            Entity horde = world.spawn();
            for (int i = 0; i < MEMBERS; i++) {
                world.edges(MEMBER_OF).relate(all.get(i * (entities / MEMBERS)), horde);
            }
            schedule.system("rally")
                    .where(Query.all().related(MEMBER_OF, horde))
                    .update(Morale.class, (morale, _) -> new Morale(morale.points() + 1));
            schedule.warmUp();
        }
    }

    @Benchmark
    public void members(Horde horde) {
        horde.schedule.step(1);
    }
}

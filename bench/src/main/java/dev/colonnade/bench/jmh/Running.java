package dev.colonnade.bench.jmh;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A world and its schedule, which a benchmark's state sets up and JMH closes. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the subclass's set-up.
public abstract class Running {
    World world;
    Schedule schedule;

    protected Running() {}

    void start(int entities, int threads) {
        world = Bodies.world(entities);
        schedule = Schedule.builder(world).threads(threads).build();
    }

    void frame() {
        schedule.advance(Bodies.DT);
    }

    @TearDown
    public void close() {
        schedule.close();
        world.close();
    }
}

package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.Records.Position;
import dev.colonnade.bench.compare.library.Records.Velocity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.function.ToLongFunction;

/** What all of Colonnade's worlds share. */
abstract class ColonnadeScene {
    final World world = World.create();
    final Schedule schedule;

    ColonnadeScene(int threads) {
        schedule = Schedule.builder(world).threads(threads).build();
    }

    final void addMoveSystem(String name) {
        schedule.system(name)
                .update(
                        Position.class,
                        Velocity.class,
                        (p, v, tick) -> new Position(
                                p.x() + v.x() * tick.dt(), p.y() + v.y() * tick.dt(), p.z() + v.z() * tick.dt()));
    }

    final <T> long sum(Class<T> type, ToLongFunction<T> term) {
        long[] sum = {0};
        world.select(Query.all()).forEach(type, (_, component) -> sum[0] += term.applyAsLong(component));
        return sum[0];
    }

    public final void close() {
        schedule.close();
        world.close();
    }
}

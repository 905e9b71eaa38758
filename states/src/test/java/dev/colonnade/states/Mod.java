package dev.colonnade.states;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.time.DayOfWeek;
import java.util.List;
import java.util.function.Consumer;

/** User code that {@link ClassLoadersTest} loads in a loader of its own. */
public final class Mod implements Runnable, Consumer<Schedule> {
    record Spot(float x, float y) {}

    record Rare(int value) {}

    record Both(Spot spot, Rare rare) implements Bundle {}

    record Ping(int value) {}

    record Tuning(int value) {}

    record Brain() {}

    enum Act {
        IDLE
    }

    /** Uses a world of its own, and closes only that. */
    @Override
    public void run() {
        try (var world = World.create()) {
            var schedule = Schedule.builder(world).threads(2).build();
            play(schedule);
            var spot = Component.of(Spot.class);
            Grid grid = Grid.builder(world)
                    .axis(spot.floatField("x"), 0, 9)
                    .axis(spot.floatField("y"), 0, 9)
                    .cellSize(1)
                    .build();
            grid.rebuild(world.select(Query.all()));
            grid.cursor().within(1, 1, 1).next();
            Pushdown.builder(Brain.class, Act.class)
                    .startingIn(Act.IDLE)
                    .state(Act.IDLE, (_, _, _) -> Move.stay())
                    .install(schedule);
            world.spawn(DayOfWeek.MONDAY, new Brain());
            schedule.step(1);
        }
    }

    /** Uses a host's world, and takes all of its own out again. */
    @Override
    public void accept(Schedule schedule) {
        World world = schedule.world();
        play(schedule);
        List.of("move", "ping", "hear").forEach(schedule::remove);
        world.select(Query.all().with(Spot.class)).despawn();
        world.resources().remove(Tuning.class);
        world.undefine(Spot.class, Rare.class, Ping.class, Tuning.class);
    }

    private static void play(Schedule schedule) {
        World world = schedule.world();
        world.define(Component.of(Rare.class).sparse());
        world.resources().set(new Tuning(1));
        world.hooks().onAdd(Spot.class, (_, _) -> {}).unsubscribe();
        world.spawnMany(5000, Spot.class, _ -> new Spot(1, 1));
        for (Entity entity : world.select(Query.all().with(Spot.class)).entities()) {
            world.set(entity, new Both(new Spot(2, 2), new Rare(1)));
        }
        world.spawn(new Spot(0, 0));
        world.select(Query.all()).forEach(Both.class, (_, _) -> {});
        schedule.system("move").update(Spot.class, (spot, _) -> new Spot(Math.abs(spot.x()) + 1, spot.y()));
        schedule.system("ping")
                .concurrent()
                .emits(Ping.class)
                .forEach(Spot.class, (_, _, frame) -> frame.emit(new Ping(1)));
        schedule.system("hear")
                .readsEvents(Ping.class)
                .readsRemovals(Spot.class)
                .run(frame -> frame.events(Ping.class).forEach(_ -> {}));
        schedule.step(2);
        Snapshot.of(world).restore(world);
        schedule.step(1);
    }
}

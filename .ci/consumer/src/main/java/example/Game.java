package example;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;

/** Uses each module once: generated record access, a snapshot, a loop on two threads, and a state. */
final class Game {
    record Position(float x, float y) {}

    record Velocity(float x, float y) {}

    enum Screen {
        MENU,
        LEVEL
    }

    private static final StateMachine<Screen> SCREEN = StateMachine.of(Screen.class);

    void main() {
        IO.println("module: " + World.class.getModule().getName());
        try (var world = World.create();
                var saved = World.create();
                var schedule = Schedule.builder(world).threads(2).build()) {
            Entity ball = saved.spawn(new Position(0, 0), new Velocity(2, 4));
            for (int i = 1; i < 50_000; i++) {
                saved.spawn(new Position(i, 0), new Velocity(0, 1));
            }
            Snapshot.of(saved).restore(world);
            IO.println("restored: " + world.select(Query.all().with(Position.class)).count());

            var states = States.install(schedule, SCREEN);
            schedule.system("move")
                    .runIf(SCREEN.is(Screen.LEVEL))
                    .update(
                            Position.class,
                            Velocity.class,
                            (p, v, tick) -> new Position(p.x() + v.x() * tick.dt(), p.y() + v.y() * tick.dt()));
            schedule.advance(0.5);
            IO.println(states.current(SCREEN) + ": " + world.get(ball, Position.class));

            states.request(SCREEN, Screen.LEVEL);
            schedule.advance(0.5);
            IO.println(states.current(SCREEN) + ": " + world.get(ball, Position.class));
        }
    }
}

package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Bodies.Position;
import dev.colonnade.bench.jmh.Bodies.Velocity;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;

/** Ten different lambdas, to fill the engine's shared call sites as a real program would. */
final class OtherSystems {
    private record Heat(double kelvin) {}

    private record Age(int frames) {}

    private OtherSystems() {}

    /** Runs them until they are compiled. Each reads an array, so that it takes the general loop. */
    static void exercise() {
        float[] k = {0.5f};
        try (World world = World.create();
                Schedule schedule = Schedule.builder(world).threads(1).build()) {
            for (int i = 0; i < 1000; i++) {
                world.spawn(new Position(i, 0, 0), new Velocity(1, 1, 1), new Heat(i), new Age(0));
            }
            schedule.system("0").update(Position.class, (p, _) -> new Position(p.x() + k[0], p.y(), p.z()));
            schedule.system("1").update(Position.class, (p, _) -> new Position(p.x(), p.y() - k[0], p.z()));
            schedule.system("2").update(Velocity.class, (v, _) -> new Velocity(v.y(), v.z(), k[0]));
            schedule.system("3").update(Heat.class, (h, _) -> new Heat(h.kelvin() + k[0]));
            schedule.system("4").update(Age.class, (a, _) -> new Age(a.frames() + k.length));
            schedule.system("5").update(Position.class, Velocity.class, (p, v, _) -> new Position(p.x(), k[0], v.z()));
            schedule.system("6").update(Velocity.class, Position.class, (v, p, _) -> new Velocity(k[0], v.y(), p.y()));
            schedule.system("7").update(Heat.class, Velocity.class, (h, v, _) -> new Heat(h.kelvin() - v.x() * k[0]));
            schedule.system("8").update(Age.class, Heat.class, (a, h, _) -> h.kelvin() < k[0] ? new Age(0) : a);
            schedule.system("9")
                    .update(Heat.class, Age.class, Position.class, (_, a, p, _) -> new Heat(a.frames() + p.z() + k[0]));
            schedule.step(1000);
        }
    }
}

package dev.colonnade.tools.inspect;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;

/** A program whose names need escaping everywhere. */
final class Hostile {
    static final String NAME = "say \"hi\" \\ 'x'\n</script><script>\u001b[2J %s $1 é\uD83D\uDE00";

    record Label(String text) {}

    record Mass(float kilos) {}

    private Hostile() {}

    static Schedule schedule(World world) {
        world.spawn(new Label(NAME));
        world.spawnMany(40_000, Mass.class, Mass::new);
        var schedule = Schedule.builder(world).threads(2).build();
        schedule.system(NAME).group(NAME).update(Mass.class, (m, _) -> new Mass(m.kilos() + 1));
        schedule.system("halve").update(Mass.class, (m, _) -> new Mass(m.kilos() / 2));
        return schedule;
    }

    /** Runs until it is ended, or for a minute. */
    public static void main(String[] arguments) throws InterruptedException {
        try (var world = World.create();
                var schedule = schedule(world)) {
            schedule.inspector().serveOverJmx(NAME);
            System.out.println("inspect: ready");
            for (int frame = 0; frame < 6000; frame++) {
                schedule.step(1);
                Thread.sleep(10);
            }
        }
    }
}

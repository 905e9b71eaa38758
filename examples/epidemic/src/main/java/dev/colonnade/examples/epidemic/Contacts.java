package dev.colonnade.examples.epidemic;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.SystemBuilder;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;

/** The two ways in which infectious agents meet others. Workers find the contacts; they cannot write the others' rows. */
final class Contacts {
    /** The event of passing the disease to an agent, which catches it if it is susceptible. */
    record Contact(Entity target) {}

    static final Query INFECTIOUS = Query.all().is(Health.INFECTIOUS);

    private static final Query AGENTS = Query.all().read(Position.class, Health.class);
    private static final double REACH = 1.5;
    /** The most that an agent moves in a day, along each axis. */
    private static final float STRIDE = 20;

    private Contacts() {}

    /** Agents wander unless locked down, and meet those within reach. */
    static void amongNeighbours(Schedule schedule, Scenario scenario) {
        float side = scenario.side();
        float range = Math.min(2 * STRIDE, side);
        double chance = scenario.contactsPerDay() / (Math.PI * REACH * REACH);
        Grid.builder(schedule.world())
                .wrappedAxis(Position.X, 0, side)
                .wrappedAxis(Position.Y, 0, side)
                .cellSize(REACH)
                .carry(Health.FIELD)
                .build();
        schedule.system("wander")
                .runIf(Lockdown.POLICY.is(Lockdown.Policy.OPEN))
                .update(
                        Position.class,
                        (p, tick) -> p.moved(
                                (tick.randomFloat() - 0.5f) * range, (tick.randomFloat() - 0.5f) * range, side));
        schedule.system("index")
                .query(AGENTS)
                .writesResource(Grid.class)
                .run(frame -> frame.resource(Grid.class).rebuild(frame.select(AGENTS)));
        meeting(schedule).readsResource(Grid.class).forEach(Position.class, (_, p, frame) -> {
            for (var near = frame.resource(Grid.class).cursor().within(p.x(), p.y(), REACH); near.next(); ) {
                if (near.get(Health.FIELD) == Health.SUSCEPTIBLE && frame.randomFloat() < chance) {
                    frame.emit(new Contact(near.entity()));
                }
            }
        });
    }

    /** Agents meet a Poisson number of others, drawn from a list of all handles that lives in the arena. */
    static void amongEveryone(Schedule schedule, Scenario scenario, Arena arena) {
        var everyone = arena.allocate(ValueLayout.JAVA_LONG, scenario.agents());
        long[] listed = {0};
        schedule.world()
                .select(AGENTS)
                .forEach(agent -> everyone.setAtIndex(ValueLayout.JAVA_LONG, listed[0]++, agent.toLong()));
        double noContact = StrictMath.exp(-scenario.contactsPerDay());
        meeting(schedule).forEach((_, frame) -> {
            for (double product = frame.randomFloat(); product > noContact; product *= frame.randomFloat()) {
                long target = everyone.getAtIndex(ValueLayout.JAVA_LONG, frame.randomInt(scenario.agents()));
                frame.emit(new Contact(Entity.fromLong(target)));
            }
        });
    }

    private static SystemBuilder meeting(Schedule schedule) {
        return schedule.system("meet").concurrent().where(INFECTIOUS).emits(Contact.class);
    }
}

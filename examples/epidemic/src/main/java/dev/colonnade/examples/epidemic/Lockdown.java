package dev.colonnade.examples.epidemic;

import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import java.util.SplittableRandom;

/** The response to many cases: agents stay where they are, and clinics open, which close when the lockdown ends. */
final class Lockdown {
    enum Policy {
        OPEN,
        LOCKDOWN
    }

    /** Takes the infectious agents around it out of circulation. */
    record Clinic(Position place) {}

    static final StateMachine<Policy> POLICY = StateMachine.of(Policy.class);
    /** The group of the system that decides. */
    static final String GOVERNMENT = "government";

    /** The shares of infectious agents above which a lockdown starts, and below which it ends. */
    private static final double STARTS = 0.02;

    private static final double ENDS = 0.005;
    private static final int AGENTS_PER_CLINIC = 1000;
    private static final double CLINIC_REACH = 6;

    private Lockdown() {}

    static void add(Schedule schedule, States states, Scenario scenario) {
        states.onEnter(POLICY, Policy.LOCKDOWN, world -> {
            var random = new SplittableRandom(scenario.seed() + schedule.clock().frames());
            world.spawnMany(
                    Math.ceilDiv(scenario.agents(), AGENTS_PER_CLINIC),
                    Clinic.class,
                    _ -> new Clinic(Position.anywhere(random, scenario.side())));
            states.despawnOnExit(world.select(Query.all().with(Clinic.class)), POLICY, Policy.LOCKDOWN);
        });
        schedule.system("isolate").readsResource(Grid.class).forEach(Clinic.class, (_, clinic, frame) -> {
            var place = clinic.place();
            for (var near = frame.resource(Grid.class).cursor().within(place.x(), place.y(), CLINIC_REACH);
                    near.next(); ) {
                if (near.get(Health.FIELD) == Health.INFECTIOUS) {
                    Health.RECOVERY.apply(frame, near.entity());
                }
            }
        });
        schedule.system("decide")
                .in(Phase.POST_UPDATE)
                .group(GOVERNMENT)
                .readsResource(Census.class)
                .run(frame -> {
                    var census = frame.resource(Census.class);
                    double infectious = census.share(census.infectious());
                    if (infectious > STARTS || infectious < ENDS) {
                        states.request(POLICY, infectious > STARTS ? Policy.LOCKDOWN : Policy.OPEN);
                    }
                });
    }
}

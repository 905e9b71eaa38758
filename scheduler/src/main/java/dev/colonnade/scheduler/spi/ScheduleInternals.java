package dev.colonnade.scheduler.spi;

import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.run.ScheduleSection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What every schedule also offers to a sibling module. */
public interface ScheduleInternals {
    /** Calls back before each fixed step, as a frame hook. If it throws, the step stays owed. */
    Subscription beforeFixedStep(Consumer<World> hook);

    /** Calls back before each step of {@code stepFixed}, which calls no other hook until then. */
    Subscription onLoneStepStart(Consumer<World> hook);

    /** Returns whether a fixed step that runs a system is on its way: there is such a system, and no pause. */
    boolean isStepping();

    /** Returns whether a {@code pauseWhile} condition holds. */
    boolean isPaused();

    /** Names the systems, groups and pauses of all of a world's schedules whose conditions read something. */
    static List<String> gatedOn(WorldInternals world, Object subject) {
        return ScheduleSection.gatedOn(world, subject, Set.of());
    }
}

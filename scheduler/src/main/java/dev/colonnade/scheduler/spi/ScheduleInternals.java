package dev.colonnade.scheduler.spi;

import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import java.util.function.Consumer;

/** What every schedule also offers to a sibling module. */
public interface ScheduleInternals {
    /** Calls back before each fixed step, as a frame hook. If it throws, the step stays owed. */
    Subscription beforeFixedStep(Consumer<World> hook);

    /** Calls back before each step of {@code stepFixed}, which calls no other hook until then. */
    Subscription onLoneStepStart(Consumer<World> hook);

    /** Returns whether a fixed step that runs a system is on its way: there is such a system, and no pause. */
    boolean isStepping();
}

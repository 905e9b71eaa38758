package dev.colonnade.scheduler;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.run.GroupSettings;
import java.util.function.Predicate;

/** Settings for all of a group's systems, those that join it later included. They count from the next frame. */
public sealed interface GroupBuilder permits GroupSettings {
    /** Sets the systems' phase. One that is given another fails the frame with {@link SchedulerError#INVALID_ORDER}. */
    GroupBuilder in(Phase phase);

    /** Runs all the systems before some systems or groups, as {@link SystemBuilder#before} does. */
    GroupBuilder before(String... names);

    /** Runs all the systems after some systems or groups, as {@link SystemBuilder#after} does. */
    GroupBuilder after(String... names);

    /**
     * Skips the systems unless a condition holds. It is asked once in each phase or fixed step, before the first of
     * them, so they run or are skipped together.
     */
    GroupBuilder runIf(Predicate<World> condition);
}

package dev.colonnade.scheduler;

import dev.colonnade.scheduler.run.GroupSwitches;
import java.util.List;

/**
 * Switches sets of systems on and off, from the world's thread. A group exists once a system names it in {@link
 * SystemBuilder#group} or it is configured, and is enabled until it is disabled. A disabled group stays so when its systems are removed, for
 * those that join it later. Any other name is refused with {@link SchedulerError#UNKNOWN_GROUP}.
 */
public sealed interface Groups permits GroupSwitches {
    /**
     * Adds to the phase, the order and the conditions of a group, before or after its systems are described. By the next
     * frame it must have a system, or be named in an order.
     */
    GroupBuilder configure(String group);

    /** Drops all that {@link #configure} gave a group, from the next frame on. */
    void reset(String group);

    /** Lets a group's systems run. */
    void enable(String group);

    /** Skips a group's systems. */
    void disable(String group);

    /** Returns whether a group is enabled. */
    boolean isEnabled(String group);

    /** Returns the groups that have systems. */
    List<String> names();

    /** Returns a group's systems, in the order of registration. */
    List<String> systems(String group);
}

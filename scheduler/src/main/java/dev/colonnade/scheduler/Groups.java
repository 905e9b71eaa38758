package dev.colonnade.scheduler;

import dev.colonnade.scheduler.run.GroupSwitches;
import java.util.List;

/** Switches sets of systems on and off. A group is enabled until it is disabled. */
public sealed interface Groups permits GroupSwitches {
    /** Lets a group's systems run. */
    void enable(String group);

    /** Skips a group's systems. */
    void disable(String group);

    /** Returns whether a group is enabled. */
    boolean isEnabled(String group);

    /** Returns the groups that have systems. */
    List<String> names();

    /** Returns a group's systems, in the order of registration. */
    List<String> members(String group);
}

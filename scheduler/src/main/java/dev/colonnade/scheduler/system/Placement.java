package dev.colonnade.scheduler.system;

import dev.colonnade.scheduler.Phase;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where and whether a system, or a group's systems, asked to run. */
public final class Placement {
    /** The system's or the group's. */
    public final String name;

    public final Set<String> before = new LinkedHashSet<>();
    public final Set<String> after = new LinkedHashSet<>();
    public final RunConditions conditions;
    public @Nullable Phase phase;

    /** Whether the names have been found. What is removed afterwards is no mistake, and just has no systems. */
    public boolean checked;

    public Placement(String name) {
        this.name = name;
        this.conditions = new RunConditions(name);
    }
}

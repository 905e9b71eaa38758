package dev.colonnade.scheduler.system;

import dev.colonnade.core.World;
import dev.colonnade.core.spi.Condition;
import dev.colonnade.core.system.WorldInternals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Conditions that must all hold. No failure would undo what one changed, so the world is read-only while it is asked. */
public final class RunConditions {
    private final String name;
    private final List<Predicate<World>> conditions = new ArrayList<>();
    private boolean stable = true;

    /** The name is that of what the conditions switch, for errors. */
    public RunConditions(String name) {
        this.name = name;
    }

    public void add(Predicate<World> condition) {
        conditions.add(condition);
        stable &= Condition.isStable(condition);
    }

    public void addAll(RunConditions others) {
        others.conditions.forEach(this::add);
    }

    public boolean isEmpty() {
        return conditions.isEmpty();
    }

    /** Returns whether no worker system can change the answer. */
    public boolean isStable() {
        return stable;
    }

    /** See {@link Condition#reads(Object)}. */
    public boolean read(Object subject) {
        return conditions.stream().anyMatch(condition -> Condition.reads(condition, subject));
    }

    public boolean hold(World world) {
        for (int i = 0; i < conditions.size(); i++) {
            Predicate<World> condition = conditions.get(i);
            if (!(stable ? condition.test(world) : WorldInternals.of(world).ask(name, condition, world))) {
                return false;
            }
        }
        return true;
    }
}

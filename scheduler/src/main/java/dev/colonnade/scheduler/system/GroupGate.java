package dev.colonnade.scheduler.system;

/** A named group's conditions in one phase, and their answer, which all of its systems there share. */
public final class GroupGate {
    public final String group;
    public final RunConditions conditions;

    /** The system before which the conditions are asked. */
    public final Definition first;

    public boolean open;

    public GroupGate(String group, RunConditions conditions, Definition first) {
        this.group = group;
        this.conditions = conditions;
        this.first = first;
    }
}

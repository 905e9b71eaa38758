package dev.colonnade.states;

import dev.colonnade.core.ErrorCode;

/** The errors of state machines, each with the rule that was broken. */
public enum StateError implements ErrorCode {
    /** A world's machines, and a machine's variants, each have a name of their own. */
    ALREADY_DEFINED("A world's machines, and a machine's variants, each have a name of their own."),
    /** A machine is installed before it is used. */
    NOT_REGISTERED("A machine is installed before it is used."),
    /** A variant is one of its machine's. */
    INVALID_VARIANT("A variant is one of its machine's."),
    /** A machine has at least one variant, and the first is its default. */
    DEFAULT_REQUIRED("A machine has at least one variant, and the first is its default."),
    /** A move is in its machine's transition table. */
    FORBIDDEN_MOVE("A move is in its machine's transition table."),
    /** An entity has at most one scope marker per machine. */
    ALREADY_SCOPED("An entity has at most one scope marker per machine."),
    /** A machine is uninstalled once no entity has its scope marker. */
    COMPONENT_IN_USE("A machine is uninstalled once no entity has its scope marker."),
    /** A machine is uninstalled once no system and no other machine depends on it. */
    MACHINE_IN_USE("A machine is uninstalled once no system and no other machine depends on it."),
    /** A machine's variant is read while the machine exists. */
    INACTIVE("A machine's variant is read while the machine exists."),
    /** A stack has a state to pop. */
    STACK_EMPTY("A stack has a state to pop."),
    /** A stack stays within its depth. */
    STACK_FULL("A stack stays within its depth."),
    /** A stack is left alone while its top is being suspended or left, and while it is being removed. */
    STACK_BUSY("A stack is left alone while its top is being suspended or left, and while it is being removed.");

    private final String expected;

    StateError(String expected) {
        this.expected = expected;
    }

    @Override
    public String expected() {
        return expected;
    }
}

package dev.colonnade.scheduler;

import dev.colonnade.core.ErrorCode;

/** The errors of schedules and systems, each with the rule that was broken. */
public enum SchedulerError implements ErrorCode {
    /** A system has one body, and settings that agree with it. */
    INVALID_SYSTEM("A system has one body, and settings that agree with it."),
    /** Each system of a schedule has a name of its own. */
    DUPLICATE_SYSTEM("Each system of a schedule has a name of its own."),
    /** The name is that of a system in the schedule. */
    UNKNOWN_SYSTEM("The name is that of a system in the schedule."),
    /** The name is that of a group that some system is in. */
    UNKNOWN_GROUP("The name is that of a group that some system is in."),
    /** The phases and the order that systems and groups ask for agree with each other. */
    INVALID_ORDER("The phases and the order that systems and groups ask for agree with each other."),
    /** Every service that a system needs is provided before it runs. */
    MISSING_SERVICE("Every service that a system needs is provided before it runs."),
    /** A system returns normally. */
    SYSTEM_FAILED("A system returns normally."),
    /** A hook, a lifecycle callback or an inbox task returns normally. */
    CALLBACK_FAILED("A hook, a lifecycle callback or an inbox task returns normally."),
    /** A plugin is installed once. */
    DUPLICATE_PLUGIN("A plugin is installed once."),
    /** A plugin is installed before it is needed or uninstalled. */
    MISSING_PLUGIN("A plugin is installed before it is needed or uninstalled."),
    /** A plugin is uninstalled once nothing else uses it. */
    PLUGIN_IN_USE("A plugin is uninstalled once nothing else uses it."),
    /** A plugin's install returns normally. */
    PLUGIN_FAILED("A plugin's install returns normally."),
    /** A report is taken between frames. */
    FRAME_RUNNING("A report is taken between frames."),
    /** Each JMX bean of a process has a name of its own. */
    DUPLICATE_BEAN("Each JMX bean of a process has a name of its own."),
    /** A schedule is not used after it is closed. */
    SCHEDULE_CLOSED("A schedule is not used after it is closed.");

    private final String expected;

    SchedulerError(String expected) {
        this.expected = expected;
    }

    @Override
    public String expected() {
        return expected;
    }
}

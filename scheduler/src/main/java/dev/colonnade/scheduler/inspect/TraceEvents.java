package dev.colonnade.scheduler.inspect;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The Flight Recorder events. Their names and fields are a promise to whoever reads recordings. */
final class TraceEvents {
    private TraceEvents() {}

    @Category("Colonnade")
    @StackTrace(false)
    abstract static class OfSchedule extends Event {
        @Label("Schedule")
        @Description("Tells the schedules of one process apart")
        long schedule;

        @Label("Frame")
        long frame;
    }

    @Name("dev.colonnade.Frame")
    @Label("Frame")
    static final class WholeFrame extends OfSchedule {
        @Label("Fixed Steps")
        long steps;
    }

    @Name("dev.colonnade.System")
    @Label("System")
    @Description("One thread's share of a system's run, from its first task to its last")
    static final class SystemRun extends OfSchedule {
        @Label("System")
        @Nullable
        String system;

        @Label("Worker")
        @Nullable
        Thread worker;

        @Label("Busy")
        @Description("The time within its own tasks, which those of fused systems lie between")
        @Timespan
        long busy;

        @Label("Tasks")
        int tasks;

        @Label("Failed")
        boolean failed;

        void finish(long busyNanos, int taskCount, boolean runFailed) {
            busy = busyNanos;
            tasks = taskCount;
            failed = runFailed;
            commit();
        }
    }

    @Name("dev.colonnade.Commands")
    @Label("Command Playback")
    static final class CommandPlayback extends OfSchedule {
        @Label("Phase")
        @Nullable
        String phase;

        @Label("Commands")
        int commands;
    }

    @Name("dev.colonnade.Failure")
    @Label("Failure")
    static final class Failure extends OfSchedule {
        @Label("Code")
        @Nullable
        String code;

        @Label("Detail")
        @Nullable
        String detail;
    }

    @Name("dev.colonnade.Write")
    @Label("Component Write")
    static final class Write extends OfSchedule {
        @Label("System")
        @Description("Absent for a write by a command, a hook or the host")
        @Nullable
        String system;

        @Label("Component")
        @Nullable
        String component;

        @Label("Entity")
        @Nullable
        String entity;

        @Label("Value")
        @Nullable
        String value;
    }
}

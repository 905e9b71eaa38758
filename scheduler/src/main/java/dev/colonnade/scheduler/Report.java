package dev.colonnade.scheduler;

import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.inspect.ReportParts;
import java.util.List;

/** A world and its schedule between two frames. It is immutable, and safe on any thread. */
public sealed interface Report permits ReportParts.Whole {
    /** Returns the number of frames that have ended. */
    long frames();

    /** Returns the number of fixed steps that have ended. */
    long steps();

    /** Returns the scaled seconds that frames have covered. */
    double time();

    /** Returns the number of living entities, disabled ones too. */
    int entities();

    /** Returns the bytes held off the heap, in use or pooled. */
    long offHeapBytes();

    /** Returns how many commands were skipped because their entity was dead. */
    long skippedCommands();

    /** Returns how long the timed frames took, from start to end. */
    Timing frameTiming();

    /** Returns what each thread did in the last timed frame, in order of starting. */
    List<Span> timeline();

    /** Returns the archetypes in order of creation, empty ones too. */
    List<Table> archetypes();

    /** Returns a table for each sparse component that has been used. */
    List<Table> sparseComponents();

    /** Returns the systems by phase, in the order in which they run. */
    List<SystemEntry> systems();

    /** Returns the groups that have systems. */
    List<GroupEntry> groups();

    /** Returns the installed machines of world states. */
    List<StateEntry> states();

    /** Returns the entities that were asked for, in that order. */
    List<EntityEntry> inspected();

    /** The durations of the runs that were timed. All are 0 if none was. */
    sealed interface Timing permits ReportParts.TimingLine {
        /** Returns the number of timed runs. */
        long count();

        /** Returns the latest duration. */
        long lastNanos();

        /** Returns the mean duration. */
        long meanNanos();

        /** Returns the longest duration. */
        long maxNanos();
    }

    /** One thread's share of a system's run. Fused systems take turns chunk by chunk, so their spans overlap. */
    sealed interface Span permits ReportParts.SpanLine {
        /** Returns the system's name. */
        String system();

        /** Returns the thread's number, which is 0 for the calling thread. */
        int thread();

        /** Returns when its first task started, counted from the start of the frame. */
        long startNanos();

        /** Returns when its last task ended, counted likewise. */
        long endNanos();

        /** Returns the time within its own tasks. */
        long busyNanos();
    }

    /** Rows that are stored together. */
    sealed interface Table permits ReportParts.TableLine {
        /** Returns the names of the components that each row has. */
        List<String> components();

        /** Returns the number of rows. */
        int entities();

        /** Returns the off-heap bytes of the table's chunks, spare rows included. */
        long bytes();
    }

    /** One system. */
    sealed interface SystemEntry permits ReportParts.SystemLine {
        /** Returns the system's name. */
        String name();

        /** Returns the phase that it runs in. */
        Phase phase();

        /** Returns its priority within the phase. */
        int priority();

        /** Returns the groups that it is in. */
        List<String> groups();

        /** Returns whether all of its groups are enabled. Its conditions are not asked. */
        boolean enabled();

        /** Returns how long its runs took, each summed over the threads that shared it. */
        Timing timing();

        /** Returns whether it runs as vector code now. */
        boolean simd();

        /** Returns what {@link Schedule#explain} says of it, or an empty text until it has joined its first frame. */
        String explanation();
    }

    /** One group of systems. */
    sealed interface GroupEntry permits ReportParts.GroupLine {
        /** Returns the group's name. */
        String name();

        /** Returns whether it is enabled. */
        boolean enabled();

        /** Returns its systems' names, in the order of registration. */
        List<String> systems();
    }

    /** One machine of world states. */
    sealed interface StateEntry permits ReportParts.StateLine {
        /** Returns the machine's name. */
        String machine();

        /** Returns the name of the current variant. */
        String current();

        /** Returns the name of the variant before the last transition. */
        String previous();
    }

    /** One entity. */
    sealed interface EntityEntry permits ReportParts.EntityLine {
        /** Returns the handle that was asked for. */
        Entity entity();

        /** Returns whether it is alive. A dead one has no components. */
        boolean alive();

        /** Returns its components, in the order in which the world met their types. */
        List<ComponentEntry> components();
    }

    /** One component of an entity. */
    sealed interface ComponentEntry permits ReportParts.ComponentLine {
        /** Returns the name in the component's descriptor. */
        String name();

        /** Returns the value's {@code toString()}, or what that threw. */
        String value();
    }
}

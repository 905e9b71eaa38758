package dev.colonnade.scheduler.spi;

import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.inspect.Inspection;
import dev.colonnade.scheduler.inspect.Recorder;
import dev.colonnade.scheduler.inspect.ReportParts;
import java.util.List;
import java.util.function.Supplier;

/** Lets a sibling module add to a schedule's reports, and label events of its own like the schedule's. */
public final class InspectionSupport {
    private final Inspection inspection;

    public InspectionSupport(Schedule schedule) {
        this.inspection = (Inspection) schedule.inspector();
    }

    /** Returns whether event classes may be touched. Until then their module may be absent. */
    public static boolean recorderHasStarted() {
        return Recorder.hasStarted();
    }

    /** Returns a machine's entry in a report. */
    public static Report.StateEntry stateEntry(String machine, String current, String previous) {
        return new ReportParts.StateLine(machine, current, previous);
    }

    /** Returns the value of the {@code schedule} field of events. */
    public long scheduleNumber() {
        return inspection.number;
    }

    /** Says where reports get their world states from. It is asked on the world's thread, between frames. */
    public void reportStates(Supplier<List<Report.StateEntry>> states) {
        inspection.reportStates(states);
    }
}

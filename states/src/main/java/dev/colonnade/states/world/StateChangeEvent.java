package dev.colonnade.states.world;

import dev.colonnade.scheduler.Report;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** The Flight Recorder event of a transition. Its name and fields are a promise to whoever reads recordings. */
@Name("dev.colonnade.StateChange")
@Label("State Change")
@Category("Colonnade")
@StackTrace(false)
final class StateChangeEvent extends Event {
    @Label("Schedule")
    long schedule;

    @Label("Frame")
    long frame;

    @Label("Machine")
    @Nullable
    String machine;

    @Label("From")
    @Nullable
    String from;

    @Label("To")
    @Nullable
    String to;

    void record(long scheduleNumber, long frameNumber, Report.StateEntry state) {
        schedule = scheduleNumber;
        frame = frameNumber;
        machine = state.machine();
        from = state.previous();
        to = state.current();
        commit();
    }
}

package dev.colonnade.scheduler.inspect;

import jdk.jfr.FlightRecorder;

/** Says whether event classes may be touched: their module is optional, and loading them takes time. */
public final class Recorder {
    private static final boolean PRESENT = ModuleLayer.boot()
            .findModule("jdk.jfr")
            .filter(Recorder.class.getModule()::canRead)
            .isPresent();

    private Recorder() {}

    /** Returns whether anybody in this process has started Flight Recorder. */
    public static boolean hasStarted() {
        return PRESENT && FlightRecorder.isInitialized();
    }
}

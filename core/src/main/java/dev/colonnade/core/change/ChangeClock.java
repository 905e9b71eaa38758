package dev.colonnade.core.change;

/** Orders writes against system runs. Its 64 bits never wrap. */
public final class ChangeClock {
    /** The stamp of writes made outside systems: later than every run so far. */
    public long now = 2;

    /** Starts a run, with two ticks of its own. */
    public void begin(SystemState systemState) {
        systemState.tick = now + 2;
        systemState.failed = false;
        now += 4;
    }
}

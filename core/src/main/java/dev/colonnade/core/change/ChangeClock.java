package dev.colonnade.core.change;

/** Orders writes against system runs. Its 64 bits never wrap. */
public final class ChangeClock {
    /** The stamp of writes made outside systems: later than every run so far. */
    public long now = 2;

    /** The first tick of the earliest run whose writes {@code onSet} hooks have not been told of, or 0. */
    public long firstUnreported;

    // What the latest cuts in a row moved the clock from, and to.
    private long beforeCuts;
    private long afterCuts;

    /** Sets later writes apart, and returns a tick between them and all so far. Systems only compare ticks. */
    public long cut() {
        beforeCuts = nowWithoutCuts();
        now += 2;
        afterCuts = now;
        return now - 1;
    }

    /** Returns the first stamp since the clock was last moved by anything but a {@link #cut}. */
    public long nowWithoutCuts() {
        return now == afterCuts ? beforeCuts : now;
    }

    /** Starts a run, with two ticks of its own. */
    public void begin(SystemState systemState) {
        systemState.tick = now + 2;
        systemState.failed = false;
        if (firstUnreported == 0) {
            firstUnreported = systemState.tick;
        }
        now += 4;
    }
}

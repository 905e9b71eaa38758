package dev.colonnade.core.change;

import java.util.ArrayList;
import java.util.List;

/** Orders writes against system runs. Its 64 bits never wrap. */
public final class ChangeClock {
    /** The stamp of writes made outside systems: later than every run so far. */
    public long now = 2;

    /** What every system has missed of disabled entities. */
    public final List<UnseenRows> unseen = new ArrayList<>();

    /** Starts a run, with two ticks of its own. */
    public void begin(Actor actor) {
        actor.tick = now + 2;
        actor.failed = false;
        now += 4;
    }

    public boolean awaitsEnabling() {
        return unseen.stream().anyMatch(UnseenRows::awaitsEnabling);
    }

    public void noteEnabled(long handle) {
        for (int i = 0; i < unseen.size(); i++) {
            unseen.get(i).noteEnabled(handle);
        }
    }
}

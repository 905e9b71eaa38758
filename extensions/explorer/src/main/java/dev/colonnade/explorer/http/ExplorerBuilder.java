package dev.colonnade.explorer.http;

import dev.colonnade.core.CoreError;
import dev.colonnade.explorer.Explorer;
import dev.colonnade.scheduler.Schedule;
import java.util.Objects;

/** Collects an explorer's settings. */
public final class ExplorerBuilder implements Explorer.Builder {
    private static final int LAST_PORT = 65_535;
    private static final int MOST_CHECKPOINTS = 1024;

    private final Schedule schedule;
    private int port;
    private boolean editable;
    private int checkpoints = 8;

    public ExplorerBuilder(Schedule schedule) {
        this.schedule = Objects.requireNonNull(schedule, "schedule");
    }

    @Override
    public Explorer.Builder port(int number) {
        port = upTo(LAST_PORT, "The port", number);
        return this;
    }

    @Override
    public Explorer.Builder editable() {
        editable = true;
        return this;
    }

    @Override
    public Explorer.Builder checkpoints(int count) {
        checkpoints = upTo(MOST_CHECKPOINTS, "The number of checkpoints", count);
        return this;
    }

    @Override
    public Explorer start() {
        return new Server(port, new Requests(schedule, editable, editable ? checkpoints : 0));
    }

    private static int upTo(int most, String what, int value) {
        if (value < 0 || value > most) {
            throw CoreError.INVALID_ARGUMENT.because(what + " cannot be " + value + ".", "Give 0 to " + most + ".");
        }
        return value;
    }
}

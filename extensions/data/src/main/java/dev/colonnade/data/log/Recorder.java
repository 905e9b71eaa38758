package dev.colonnade.data.log;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Subscription;
import dev.colonnade.data.table.Column;
import dev.colonnade.data.table.Table;
import dev.colonnade.scheduler.Schedule;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntSupplier;

/** Follows a schedule: it samples after steps, and cuts the journal back after a rewind. */
public final class Recorder {
    private final Schedule schedule;
    private final int every;
    private final Table sample;
    private final IntSupplier rows;
    private final Journal journal;
    private final List<Subscription> hooks;
    private Branch branch;
    private boolean closed;

    public Recorder(Schedule schedule, Path file, int every, Table sample, IntSupplier rows) {
        if (every < 1) {
            throw CoreError.INVALID_ARGUMENT.because("Cannot record every " + every + " steps.", "Give 1 or more.");
        }
        Set<String> names = new HashSet<>(Set.of(Journal.STEP));
        for (Column column : sample.columns()) {
            if (column.name().isEmpty() || !names.add(column.name().toLowerCase(Locale.ROOT))) {
                throw CoreError.INVALID_ARGUMENT.because(
                        "The column name '" + column.name() + "' is empty or taken.",
                        "Give the measure another, with named.");
            }
        }
        this.schedule = schedule;
        this.every = every;
        this.sample = sample;
        this.rows = rows;
        // A measure that cannot be taken fails here, before an earlier file is lost.
        long step = schedule.clock().steps();
        if (step % every == 0) {
            sample.scan().accept(_ -> {});
        }
        this.branch = Branch.fork(schedule.world(), step);
        this.journal = new Journal(file, sample.after(Journal.STEP, 0).columns());
        try {
            sample();
        } catch (RuntimeException e) {
            journal.close();
            throw e;
        }
        this.hooks = List.of(
                schedule.onStepEnd(_ -> sample()), schedule.world().hooks().onRewind(this::rewound));
    }

    /** Returns the path, with all rows in it. */
    public Path flush() {
        if (!closed) {
            journal.flush();
        }
        return journal.path();
    }

    public void close() {
        if (!closed) {
            hooks.forEach(Subscription::unsubscribe);
            closed = true;
            journal.close();
        }
    }

    private void sample() {
        if (closed) {
            return;
        }
        long step = schedule.clock().steps();
        if (step % every == 0) {
            journal.append(step, sample.after(Journal.STEP, step), rows.getAsInt());
        }
    }

    private void rewound() {
        if (closed) {
            return;
        }
        Branch left = branch;
        branch = Branch.fork(schedule.world(), schedule.clock().steps());
        journal.dropAfter(Branch.lastSharedStep(left, branch));
    }
}

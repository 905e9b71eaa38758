package dev.colonnade.explorer.control;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.explorer.view.Texts;
import dev.colonnade.scheduler.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A ring of checkpoints. Those after a rewind's target stay until the world goes on from there. */
final class History {
    /** A checkpoint as the page sees it. */
    record Moment(long id, long frame, double time) {}

    private record Entry(Moment moment, Checkpoint checkpoint) {}

    private static final long INTERVAL = TimeUnit.SECONDS.toNanos(1);

    /** The checkpoint that was captured or rewound to last. */
    long current;

    /** Why the last capture failed, or nothing. */
    String problem = "";

    private final Schedule schedule;
    private final int capacity;
    private final List<Entry> entries = new ArrayList<>();
    private long captures;
    private long capturedAt = System.nanoTime() - INTERVAL;

    History(Schedule schedule, int capacity) {
        this.schedule = schedule;
        this.capacity = capacity;
    }

    List<Moment> moments() {
        return entries.stream().map(Entry::moment).toList();
    }

    void captureIfDue() {
        if (System.nanoTime() - capturedAt >= INTERVAL) {
            capture();
        }
    }

    void capture() {
        if (capacity == 0) {
            return;
        }
        capturedAt = System.nanoTime();
        dropFuture();
        try {
            Checkpoint checkpoint;
            if (entries.size() < capacity) {
                checkpoint = Checkpoint.of(schedule.world());
            } else {
                entries.getFirst().checkpoint.capture();
                checkpoint = entries.removeFirst().checkpoint;
            }
            current = ++captures;
            var clock = schedule.clock();
            entries.add(new Entry(new Moment(current, clock.frames(), clock.time()), checkpoint));
            problem = "";
        } catch (ColonnadeException e) {
            // The host needs what is left of its budget, and a rewind could not come back to the present.
            clear();
            problem = Texts.of(e);
        }
    }

    void rewind(long id) {
        entries.stream()
                .filter(entry -> entry.moment.id == id)
                .findFirst()
                .orElseThrow(() -> CoreError.EXPIRED.because("That checkpoint is no longer kept.", "Choose another."))
                .checkpoint
                .rewind();
        current = id;
    }

    void dropFuture() {
        while (!entries.isEmpty() && entries.getLast().moment.id > current) {
            entries.removeLast().checkpoint.close();
        }
    }

    void clear() {
        current = 0;
        dropFuture();
    }
}

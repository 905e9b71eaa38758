package dev.colonnade.data.table;

import java.util.function.LongConsumer;

/** Counts rows, and tells a listener of each further million. */
public final class Progress {
    private static final int INTERVAL = 1_000_000;

    private final LongConsumer listener;
    private long rows;

    public Progress(LongConsumer listener) {
        this.listener = listener;
    }

    public void add(int more) {
        rows += more;
        if (rows / INTERVAL > (rows - more) / INTERVAL) {
            listener.accept(rows / INTERVAL * INTERVAL);
        }
    }

    public long rows() {
        return rows;
    }
}

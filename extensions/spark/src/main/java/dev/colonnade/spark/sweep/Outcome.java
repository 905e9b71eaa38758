package dev.colonnade.spark.sweep;

import java.io.Serializable;

/** How a run ended. */
public sealed interface Outcome {
    /** Holds the run's encoded series. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Finished(long seed, byte[] series) implements Outcome {
        /** Returns this run's term of the sweep's checksum, which is a sum. */
        public long hash() {
            return Plan.hash(seed, 0, series);
        }
    }

    /** Holds the start of the stack trace. */
    record Failed(long seed, String trace) implements Outcome, Serializable {}
}

package dev.colonnade.spark;

import dev.colonnade.core.ErrorCode;

/** The errors of sweeps and sharded worlds, each with the rule that was broken. */
public enum SparkError implements ErrorCode {
    /** Only the sweep that saved some runs resumes from them. */
    OTHER_SWEEP("Only the sweep that saved some runs resumes from them."),
    /** A model that goes to Spark captures only what can be serialised. */
    NOT_SERIALIZABLE("A model that goes to Spark captures only what can be serialised."),
    /** A shard's model throws nothing. */
    SHARD_FAILED("A shard's model throws nothing."),
    /** Every shard answers within the time-out. */
    SHARD_STALLED("Every shard answers within the time-out."),
    /** Spark keeps a job's tasks running, and they reach each other and their files. */
    JOB_FAILED("Spark keeps a job's tasks running, and they reach each other and their files.");

    private final String expected;

    SparkError(String expected) {
        this.expected = expected;
    }

    @Override
    public String expected() {
        return expected;
    }
}

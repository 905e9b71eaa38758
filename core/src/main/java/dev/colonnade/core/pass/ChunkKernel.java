package dev.colonnade.core.pass;

/** Does a lambda's work on the raw columns of one chunk. Several threads may run it at once. */
public interface ChunkKernel {
    void run(ChunkRows rows);

    /** Returns whether the lambda is known not to throw in this run, so that nothing need be copied for a rollback. */
    boolean isSafe();

    /** Hears that the lambda is about to be called for rows of this run that the kernel was not given. */
    default void lambdaRuns() {}
}

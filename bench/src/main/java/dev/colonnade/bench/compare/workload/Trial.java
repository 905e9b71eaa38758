package dev.colonnade.bench.compare.workload;

/** A world that is set up for one workload. */
public interface Trial extends AutoCloseable {
    /** Compiles the work ahead of its first run, where the library offers that. */
    default void warmUp() {}

    /** Does the work that is timed. */
    void run();

    /** Returns a sum over everything that the work computed, which does not depend on the order of the entities. */
    long checksum();

    @Override
    default void close() {}
}

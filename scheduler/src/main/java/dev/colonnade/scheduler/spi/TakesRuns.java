package dev.colonnade.scheduler.spi;

import dev.colonnade.core.spi.RunVisitor;

/** What every system builder also offers to a sibling module. */
public interface TakesRuns {
    /** Makes the system a {@code forEach} that walks runs of rows itself. Its context is the frame. */
    void forEachRun(RunVisitor visitor);
}

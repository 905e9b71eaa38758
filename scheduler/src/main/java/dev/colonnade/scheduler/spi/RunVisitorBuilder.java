package dev.colonnade.scheduler.spi;

import dev.colonnade.core.pass.RunVisitor;

/** What every system builder also offers to a sibling module. */
public interface RunVisitorBuilder {
    /** Makes the system a {@code forEach} that walks runs of rows itself. Its context is the frame. */
    void forEachRun(RunVisitor visitor);
}

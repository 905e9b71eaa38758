package dev.colonnade.core.change;

import dev.colonnade.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Holds one thread's rollback copies and unpublished events to the world's budget.
 *
 * <p>The memory that these take depends on how the tasks fell to the threads, so it comes from {@link Storage#scratch},
 * and cannot decide what fits. Their own size is the same at any thread count: a run fails if that sum exceeds what the
 * budget had left when the run began.
 */
public final class ScratchMeter {
    /** Threads add to a run's sum in steps of this size, so that they rarely contend for it. */
    private static final int REPORT_BYTES = 16 << 10;

    private final Storage storage;
    private final boolean limited;
    private @Nullable SystemState systemState;
    private long taskBytes;
    private long unreported;

    ScratchMeter(Storage storage) {
        this.storage = storage;
        this.limited = storage.hasBudget();
    }

    /** Counts bytes that the running task is about to use, and throws if its run can no longer fit. */
    public void charge(SystemState running, long bytes) {
        if (limited) {
            count(running, bytes);
        }
    }

    public void endTask() {
        if (systemState != null) {
            systemState.scratchBytes.addAndGet(unreported);
            systemState = null;
            taskBytes = 0;
            unreported = 0;
        }
    }

    private void count(SystemState running, long bytes) {
        systemState = running;
        taskBytes += bytes;
        unreported += bytes;
        if (unreported >= REPORT_BYTES) {
            long runBytes = running.scratchBytes.addAndGet(unreported);
            unreported = 0;
            // Where other tasks stop this one depends on timing, which would show in writes that are not undone.
            long counted = running.undoesWrites ? runBytes : taskBytes;
            if (counted > running.scratchLimit) {
                throw storage.scratchRefusal(counted - running.scratchLimit);
            }
        }
    }
}

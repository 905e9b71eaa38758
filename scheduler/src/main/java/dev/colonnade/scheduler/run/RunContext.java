package dev.colonnade.scheduler.run;

import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.worker.WorkerThreads;
import java.util.List;

/** What every group's runner needs. */
record RunContext(
        World world,
        WorldInternals internals,
        WorkerThreads workerThreads,
        GroupSwitches groups,
        List<TaskFrame> frames) {
    TaskFrame callingFrame() {
        return frames.getFirst();
    }
}

package dev.colonnade.scheduler.plan;

import dev.colonnade.scheduler.system.LiveSystem;
import java.util.List;

/**
 * Consecutive systems that run together: one calling-thread system, or worker systems that do not conflict.
 *
 * @param reason what separates it from the group before; empty for a phase's first
 */
public record Group(List<LiveSystem> systems, String reason) {
    public boolean onWorkers() {
        return systems.getFirst().isWorker();
    }
}

package dev.colonnade.scheduler.plan;

import dev.colonnade.scheduler.system.LiveSystem;
import java.util.List;
import java.util.StringJoiner;

/**
 * Consecutive systems that run together: one calling-thread system, worker systems that do not conflict, or fused ones.
 *
 * @param reason what separates it from the group before; empty for a phase's first
 * @param fused whether each chunk goes through all of the systems in order, which lets them share components
 */
public record Group(List<LiveSystem> systems, String reason, boolean fused) {
    /** Returns the systems' names, quoted for a message. */
    public String names() {
        StringJoiner names = new StringJoiner(", ");
        for (LiveSystem system : systems) {
            names.add("'" + system.name + "'");
        }
        return names.toString();
    }

    public boolean onWorkers() {
        return systems.getFirst().isWorker();
    }
}

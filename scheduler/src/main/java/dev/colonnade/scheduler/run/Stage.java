package dev.colonnade.scheduler.run;

import dev.colonnade.core.World;
import dev.colonnade.core.spi.Host;
import dev.colonnade.scheduler.worker.Crew;
import java.util.List;

/** What every group's runner needs. */
record Stage(World world, Host host, Crew crew, GroupSwitches groups, List<TaskFrame> frames) {
    TaskFrame callingFrame() {
        return frames.getFirst();
    }
}

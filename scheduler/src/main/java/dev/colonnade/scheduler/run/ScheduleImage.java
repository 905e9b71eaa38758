package dev.colonnade.scheduler.run;

import dev.colonnade.core.spi.Arrivals;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.spi.Images;
import dev.colonnade.core.spi.SeenChanges;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.clock.FixedClock;
import dev.colonnade.scheduler.system.Body;
import dev.colonnade.scheduler.system.LiveSystem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One checkpoint's copy of the clock, the groups' switches, and what each system has seen. */
final class ScheduleImage implements Image {
    private final FixedClock clock;
    private final DirectCommands commands;
    private final Roster roster;
    private final GroupSwitches groups;
    private final Image arrivals;
    private final Map<LiveSystem, SeenChanges.Saved> seen = new HashMap<>();
    private List<Runnable> afterRewind = List.of();
    private FixedClock.State time;
    private List<String> disabled = List.of();

    ScheduleImage(FixedClock clock, Roster roster, GroupSwitches groups, DirectCommands commands) {
        this.commands = commands;
        this.clock = clock;
        this.roster = roster;
        this.groups = groups;
        this.time = clock.state();
        this.arrivals = new Images<>(
                () -> roster.joined().stream()
                        .flatMap(system -> system.enterCallbacks.stream())
                        .map(LiveSystem.EnterCallbacks::arrivals)
                        .toList(),
                Arrivals::newImage,
                Arrivals::forget);
    }

    @Override
    public void prepareCapture() {
        arrivals.prepareCapture();
    }

    @Override
    public void capture() {
        time = clock.state();
        disabled = List.copyOf(groups.disabled);
        seen.clear();
        roster.joined().forEach(system -> seen.put(system, system.participant.seen.save()));
        arrivals.capture();
    }

    @Override
    public void prepareRewind() {
        arrivals.prepareRewind();
        afterRewind = roster.joined().stream()
                .map(system -> system.participant.seen.prepareRewind(seen.get(system), renders(system)))
                .toList();
    }

    @Override
    public void rewind() {
        commands.drop();
        clock.restore(time);
        groups.disabled.clear();
        groups.disabled.addAll(disabled);
        afterRewind.forEach(Runnable::run);
        afterRewind = List.of();
        arrivals.rewind();
    }

    @Override
    public void release() {
        arrivals.release();
    }

    /** A sibling module's walk is left out: it writes words of its own, without declaring them. */
    private static boolean renders(LiveSystem system) {
        return system.definition.phase == Phase.RENDER && !(system.definition.body instanceof Body.Walking);
    }
}

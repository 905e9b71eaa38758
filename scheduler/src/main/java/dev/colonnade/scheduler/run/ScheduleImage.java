package dev.colonnade.scheduler.run;

import dev.colonnade.core.pass.EnterTracker;
import dev.colonnade.core.section.Images;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.system.SeenChanges;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.clock.FixedClock;
import dev.colonnade.scheduler.clock.FramePeriods;
import dev.colonnade.scheduler.system.Body;
import dev.colonnade.scheduler.system.LiveSystem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One checkpoint's copy of the clock, the groups' switches, and what each system has seen. */
final class ScheduleImage implements Image {
    private final FixedClock clock;
    private final DirectCommands commands;
    private final SystemRegistry registry;
    private final GroupSwitches groups;
    private final PluginEntities pluginEntities;
    private final Image enterTracker;
    private final Map<LiveSystem, SeenChanges.Saved> seen = new HashMap<>();
    private final FramePeriods periods = new FramePeriods();
    private List<Runnable> afterRewind = List.of();
    private FixedClock.State time;
    private Map<String, long[]> spawnedByPlugins = Map.of();
    private List<String> disabled = List.of();

    ScheduleImage(
            FixedClock clock,
            SystemRegistry registry,
            GroupSwitches groups,
            PluginEntities pluginEntities,
            DirectCommands commands) {
        this.pluginEntities = pluginEntities;
        this.commands = commands;
        this.clock = clock;
        this.registry = registry;
        this.groups = groups;
        this.time = clock.state();
        this.enterTracker = new Images<>(
                () -> registry.joined().stream()
                        .flatMap(system -> system.enterCallbacks.stream())
                        .map(LiveSystem.EnterCallbacks::enterTracker)
                        .toList(),
                EnterTracker::newImage,
                EnterTracker::forget);
    }

    @Override
    public void prepareCapture() {
        enterTracker.prepareCapture();
    }

    @Override
    public void capture() {
        time = clock.state();
        periods.copyFrom(clock.periods);
        disabled = List.copyOf(groups.disabled);
        spawnedByPlugins = pluginEntities.copy();
        seen.clear();
        registry.joined().forEach(system -> seen.put(system, system.binding.seen.save()));
        enterTracker.capture();
    }

    @Override
    public void prepareRewind() {
        enterTracker.prepareRewind();
        afterRewind = registry.joined().stream()
                .map(system -> system.binding.seen.prepareRewind(seen.get(system), renders(system)))
                .toList();
    }

    @Override
    public void rewind() {
        commands.drop();
        clock.restore(time);
        clock.periods.copyFrom(periods);
        pluginEntities.restore(spawnedByPlugins);
        groups.disabled.clear();
        groups.disabled.addAll(disabled);
        afterRewind.forEach(Runnable::run);
        afterRewind = List.of();
        enterTracker.rewind();
    }

    @Override
    public void release() {
        enterTracker.release();
    }

    /** A sibling module's walk is left out: it writes words of its own, without declaring them. */
    private static boolean renders(LiveSystem system) {
        return system.definition.phase == Phase.RENDER && !(system.definition.body instanceof Body.Walking);
    }
}

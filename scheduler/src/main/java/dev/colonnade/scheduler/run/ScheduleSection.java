package dev.colonnade.scheduler.run;

import dev.colonnade.core.Subscription;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.clock.FixedClock;
import dev.colonnade.scheduler.clock.FramePeriods;
import dev.colonnade.scheduler.system.LiveSystem;
import dev.colonnade.scheduler.system.RunConditions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What snapshots hold of a schedule, its clock, and what checkpoints hold beyond that. */
public record ScheduleSection(String name, FrameLoop loop) implements Section {
    private static final FixedClock.State START = new FixedClock.State(0, 0, 1, 0, 0);

    /** Adds a schedule's section to its world. A world's further schedules are numbered. */
    static Subscription add(FrameLoop loop) {
        String name = "schedule";
        for (int number = 2; loop.internals.sections.has(name); number++) {
            name = "schedule " + number;
        }
        return loop.internals.sections.add(new ScheduleSection(name, loop));
    }

    /** Names what is switched by a condition that reads something, in any of a world's schedules, but for some. */
    public static List<String> gatedOn(WorldInternals world, Object subject, Set<RunConditions> ignored) {
        return world.sections.all().stream()
                .flatMap(section -> section instanceof ScheduleSection schedule
                        ? schedule.loop.conditions().entrySet().stream()
                        : Stream.empty())
                .filter(entry -> entry.getKey().read(subject) && !ignored.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Systems name types as they join, and an initialiser that ran later would add to a world that it already built. */
    @Override
    public void prepare() {
        if (loop.registry.isUnsettled() && loop.isIdle()) {
            loop.initialize();
        }
        // The changes that issued them are about to be saved or replaced, so they cannot wait for the next frame.
        DirectCommands.of(loop.world).applyIfPossible();
    }

    @Override
    public void save(Output out) {
        FixedClock.State state = loop.clock.state();
        out.writeLong(Double.doubleToLongBits(state.time()));
        out.writeLong(Double.doubleToLongBits(state.accumulator()));
        out.writeLong(Double.doubleToLongBits(state.timeScale()));
        out.writeLong(state.frames());
        out.writeLong(state.steps());
        Map<String, long[]> pluginEntities = loop.pluginEntities.includedIn(out);
        if (!loop.clock.periods.isEmpty() || !pluginEntities.isEmpty()) {
            loop.clock.periods.write(out);
            PluginEntities.write(pluginEntities, out);
        }
    }

    @Override
    public Change restore(Input in) {
        FixedClock.State state = new FixedClock.State(
                FixedClock.readAmount(in),
                FixedClock.readAmount(in),
                FixedClock.readAmount(in),
                in.readLong(),
                in.readLong());
        if (state.frames() < 0 || state.steps() < 0) {
            throw in.damaged("the clock's count is negative");
        }
        return changeTo(state, in.hasMore() ? FramePeriods.read(in) : new FramePeriods(), PluginEntities.read(in));
    }

    @Override
    public Change reset() {
        return changeTo(START, new FramePeriods(), Map.of());
    }

    @Override
    public Image newImage() {
        return new ScheduleImage(
                loop.clock, loop.registry, loop.groups, loop.pluginEntities, DirectCommands.of(loop.world));
    }

    private Change changeTo(FixedClock.State state, FramePeriods periods, Map<String, long[]> pluginEntities) {
        List<LiveSystem> systems = loop.registry.joined();
        List<Runnable> afterRestore = systems.stream()
                .map(system -> system.binding.seen.prepareRestore())
                .toList();
        return () -> {
            loop.clock.restore(state);
            loop.clock.periods.copyFrom(periods);
            loop.pluginEntities.restore(pluginEntities);
            afterRestore.forEach(Runnable::run);
            systems.forEach(system ->
                    system.enterCallbacks.forEach(entry -> entry.enterTracker().forget()));
        };
    }
}

package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.core.inspect.WorldSummary;
import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.plan.Explanation;
import dev.colonnade.scheduler.run.FrameLoop;
import dev.colonnade.scheduler.system.Definition;
import java.util.List;
import java.util.function.Supplier;

/** Takes reports. It only reads: a system that has yet to join the world stays that way. */
final class Reporter {
    Supplier<List<Report.StateEntry>> states = List::of;
    private final FrameLoop loop;
    private final Meters meters;
    private final WorldSummary census;

    Reporter(FrameLoop loop, Meters meters) {
        this.loop = loop;
        this.meters = meters;
        this.census = new WorldSummary(loop.internals);
    }

    Report take(List<Entity> entities) {
        World.Stats stats = loop.world.stats();
        return new ReportParts.Whole(
                loop.clock.frames(),
                loop.clock.steps(),
                loop.clock.time(),
                stats.entities(),
                stats.offHeapBytes(),
                stats.skippedCommands(),
                meters.frames.summary(),
                meters.timeline.spans(),
                census.archetypes().stream().map(Reporter::table).toList(),
                census.sparseComponents().stream().map(Reporter::table).toList(),
                loop.registry.inRunningOrder().stream().map(this::system).toList(),
                loop.groups.names().stream().map(this::group).toList(),
                states.get(),
                entities.stream().map(this::entity).toList());
    }

    private static Report.Table table(WorldSummary.Count count) {
        return new ReportParts.TableLine(count.components(), count.entities(), count.bytes());
    }

    private Report.SystemEntry system(Definition system) {
        boolean enabled = system.groups.stream().allMatch(loop.groups::isEnabled);
        return new ReportParts.SystemLine(
                system.name,
                system.phase,
                system.priority,
                List.copyOf(system.groups),
                enabled,
                meters.timingOf(system),
                system.live != null && Explanation.isSimd(system.live),
                system.live == null ? "" : Explanation.of(system.live));
    }

    private Report.GroupEntry group(String name) {
        return new ReportParts.GroupLine(name, loop.groups.isEnabled(name), loop.groups.systems(name));
    }

    private Report.EntityEntry entity(Entity entity) {
        List<Report.ComponentEntry> components = census.componentsOf(entity).entrySet().stream()
                .<Report.ComponentEntry>map(each -> new ReportParts.ComponentLine(each.getKey(), each.getValue()))
                .toList();
        return new ReportParts.EntityLine(entity, loop.world.isAlive(entity), components);
    }
}

package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Report;
import java.util.List;

/** A report and its parts. */
public final class ReportParts {
    private ReportParts() {}

    public record Whole(
            long frames,
            long steps,
            double time,
            int entities,
            long offHeapBytes,
            long skippedCommands,
            Report.Timing frameTiming,
            List<Report.Span> timeline,
            List<Report.Table> archetypes,
            List<Report.Table> sparseComponents,
            List<Report.SystemEntry> systems,
            List<Report.GroupEntry> groups,
            List<Report.StateEntry> states,
            List<Report.EntityEntry> inspected)
            implements Report {}

    public record TimingLine(long count, long lastNanos, long meanNanos, long maxNanos) implements Report.Timing {}

    public record SpanLine(String system, int thread, long startNanos, long endNanos, long busyNanos)
            implements Report.Span {}

    public record TableLine(List<String> components, int entities, long bytes) implements Report.Table {}

    public record SystemLine(
            String name,
            Phase phase,
            int priority,
            List<String> groups,
            boolean enabled,
            Report.Timing timing,
            boolean simd,
            String explanation)
            implements Report.SystemEntry {}

    public record GroupLine(String name, boolean enabled, List<String> systems) implements Report.GroupEntry {}

    public record StateLine(String machine, String current, String previous) implements Report.StateEntry {}

    public record EntityLine(Entity entity, boolean alive, List<Report.ComponentEntry> components)
            implements Report.EntityEntry {}

    public record ComponentLine(String name, String value) implements Report.ComponentEntry {}
}

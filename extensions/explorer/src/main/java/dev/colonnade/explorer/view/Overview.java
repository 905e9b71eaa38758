package dev.colonnade.explorer.view;

import dev.colonnade.core.Component;
import dev.colonnade.core.Field;
import dev.colonnade.core.ReferenceField;
import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.Schedule;
import java.util.List;

/** The world's types, and what a {@link Report} holds. */
public record Overview() implements View {
    record Shown(
            long frames,
            long steps,
            double time,
            int entities,
            long offHeapBytes,
            long scratchBytes,
            Timing frame,
            List<Type> types,
            List<Table> archetypes,
            List<Table> sparse,
            List<SystemEntry> systems,
            List<Span> timeline,
            List<Group> groups) {}

    record Type(String name, List<Leaf> fields) {}

    record Leaf(String key, String type, boolean ordered, List<String> choices) {}

    record Table(List<String> components, int entities, long bytes) {}

    record Timing(long last, long mean, long max) {}

    record SystemEntry(
            String name,
            String phase,
            List<String> groups,
            boolean enabled,
            boolean simd,
            String explanation,
            Timing timing) {}

    record Span(String system, int thread, long start, long end, long busy) {}

    record Group(String name, boolean enabled) {}

    @Override
    public Object show(Schedule schedule) {
        Report report = schedule.inspector().report();
        return new Shown(
                report.frames(),
                report.steps(),
                report.time(),
                report.entities(),
                report.offHeapBytes(),
                schedule.world().stats().scratchBytes(),
                timing(report.frameTiming()),
                Names.components(schedule.world()).stream().map(Overview::type).toList(),
                report.archetypes().stream().map(Overview::table).toList(),
                report.sparseComponents().stream().map(Overview::table).toList(),
                report.systems().stream().map(Overview::system).toList(),
                report.timeline().stream().map(Overview::span).toList(),
                report.groups().stream()
                        .map(group -> new Group(group.name(), group.enabled()))
                        .toList());
    }

    private static Type type(Component<?> type) {
        return new Type(
                type.name(),
                type.fields().stream().map(field -> leaf(type, field)).toList());
    }

    private static Leaf leaf(Component<?> type, Field field) {
        return new Leaf(
                Names.key(type, field),
                field.type().getSimpleName(),
                !(field instanceof ReferenceField<?>),
                Texts.choices(field).stream().map(Texts::show).toList());
    }

    private static Table table(Report.Table table) {
        return new Table(table.components(), table.entities(), table.bytes());
    }

    private static Timing timing(Report.Timing timing) {
        return new Timing(timing.lastNanos(), timing.meanNanos(), timing.maxNanos());
    }

    private static Span span(Report.Span span) {
        return new Span(span.system(), span.thread(), span.startNanos(), span.endNanos(), span.busyNanos());
    }

    private static SystemEntry system(Report.SystemEntry system) {
        return new SystemEntry(
                system.name(),
                system.phase().name(),
                system.groups(),
                system.enabled(),
                system.simd(),
                system.explanation(),
                timing(system.timing()));
    }
}

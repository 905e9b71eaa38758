package dev.colonnade.tools.inspect;

import dev.colonnade.tools.cli.Escapes;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;

/** Prints a report for people. */
record ReportTables(PrintWriter out) {
    void print(String name, CompositeData report) {
        var frame = (CompositeData) report.get("frameTiming");
        out.printf(
                Locale.ROOT,
                "schedule: %s%nframes: %,d, with %,d fixed steps, over %.3f s%n",
                Escapes.printable(name),
                whole(report, "frames"),
                whole(report, "steps"),
                (Double) report.get("time"));
        out.printf(
                Locale.ROOT,
                "frame time: %.3f ms last, %.3f ms mean, %.3f ms longest%n",
                millis(frame, "lastNanos"),
                millis(frame, "meanNanos"),
                millis(frame, "maxNanos"));
        out.printf(
                Locale.ROOT,
                "entities: %,d%nmemory: %,d bytes off the heap%nskipped commands: %,d%n",
                whole(report, "entities"),
                whole(report, "offHeapBytes"),
                whole(report, "skippedCommands"));
        table(
                report,
                "archetypes",
                List.of("ARCHETYPE", "ENTITIES", "BYTES"),
                items("components", "entities", "bytes"));
        table(
                report,
                "sparseComponents",
                List.of("SPARSE", "ENTITIES", "BYTES"),
                items("components", "entities", "bytes"));
        table(
                report,
                "systems",
                List.of("SYSTEM", "PHASE", "ENABLED", "TIMED RUNS", "LAST MS", "MEAN MS", "MAX MS"),
                ReportTables::system);
        table(report, "groups", List.of("GROUP", "ENABLED", "SYSTEMS"), items("name", "enabled", "systems"));
        table(report, "states", List.of("MACHINE", "CURRENT", "PREVIOUS"), items("machine", "current", "previous"));
        for (CompositeData entity : (CompositeData[]) report.get("inspected")) {
            out.printf("%n%s is %s%n", entity.get("entity"), (Boolean) entity.get("alive") ? "alive" : "not alive");
            table(entity, "components", List.of("COMPONENT", "VALUE"), items("name", "value"));
        }
        out.println();
    }

    private void table(CompositeData parent, String list, List<String> header, Function<CompositeData, List<?>> row) {
        TextTable.print(
                out,
                header,
                Stream.of((CompositeData[]) parent.get(list)).map(row).toList());
    }

    private static Function<CompositeData, List<?>> items(String... keys) {
        return entry -> List.of(entry.getAll(keys));
    }

    private static List<?> system(CompositeData system) {
        var timing = (CompositeData) system.get("timing");
        return List.of(
                system.get("name"),
                system.get("phase"),
                system.get("enabled"),
                timing.get("count"),
                millis(timing, "lastNanos"),
                millis(timing, "meanNanos"),
                millis(timing, "maxNanos"));
    }

    private static double millis(CompositeData timing, String key) {
        return whole(timing, key) / 1e6;
    }

    private static long whole(CompositeData entry, String key) {
        return ((Number) entry.get(key)).longValue();
    }
}

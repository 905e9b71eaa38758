package dev.colonnade.bench.compare.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a report out as Markdown that also lines up in a terminal. */
public final class MarkdownTable {
    /** The lines of a table for each list of libraries. */
    private final Map<List<String>, List<List<String>>> tables = new LinkedHashMap<>();

    private final List<String> notes = new ArrayList<>();

    private MarkdownTable(Report report) {
        for (var row : report.rows()) {
            var line = new ArrayList<>(List.of(row.title(), row.unit()));
            row.cells().forEach(cell -> line.add(cell.figure() + mark(cell.note())));
            var heading = Stream.concat(
                            Stream.of("Workload", "Unit"), row.cells().stream().map(Cell::library))
                    .toList();
            tables.computeIfAbsent(heading, _ -> new ArrayList<>(List.of(heading)))
                    .add(line);
        }
    }

    /** Returns the table, its notes, and what it was measured on. */
    public static String of(Report report) {
        return new MarkdownTable(report).tablesAndNotes() + setting(report);
    }

    private String mark(@Nullable String note) {
        if (note == null) {
            return "";
        }
        if (!notes.contains(note)) {
            notes.add(note);
        }
        return " [" + (notes.indexOf(note) + 1) + "]";
    }

    private static String table(List<List<String>> lines) {
        int[] widths = IntStream.range(0, lines.getFirst().size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        var text = new StringBuilder(padded(lines.getFirst(), widths));
        text.append(padded(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths));
        lines.stream().skip(1).forEach(line -> text.append(padded(line, widths)));
        return text.toString();
    }

    private String tablesAndNotes() {
        var text = new StringBuilder(
                tables.values().stream().map(MarkdownTable::table).collect(Collectors.joining("\n")));
        text.append("\nLower is better. Mean ± 95% confidence interval, and in brackets the ratio to Colonnade.\n\n");
        for (int i = 0; i < notes.size(); i++) {
            text.append(i + 1).append(". ").append(notes.get(i)).append(i + 1 < notes.size() ? "\n" : "\n\n");
        }
        return text.toString();
    }

    private static String padded(List<String> cells, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(
                        i -> cells.get(i) + " ".repeat(widths[i] - cells.get(i).length()))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String setting(Report report) {
        var machine = report.machine();
        var text = new StringJoiner("\n- ", "- ", "\n");
        text.add("Run: " + (report.quick() ? "quick" : "full"));
        text.add("Machine: " + machine.cpu() + ", " + machine.cores() + " cores, " + machine.os());
        text.add("JDK: " + machine.jdk() + ", `" + String.join(" ", machine.jvmFlags()) + "`");
        report.versions().forEach((library, version) -> text.add(library + ": " + version));
        return text.toString();
    }
}

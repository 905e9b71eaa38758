package dev.colonnade.bench.compare.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a report out as Markdown that also lines up in a terminal. No cell holds more than one figure. */
public final class MarkdownTable {
    private record Entry(String heading, String text) {}

    private final List<String> notes = new ArrayList<>();

    private MarkdownTable() {}

    /** Returns the tables of means, ratios and confidence intervals, their notes, and what they were measured on. */
    public static String of(Report report) {
        var layout = new MarkdownTable();
        var rows = report.rows();
        return section("Means. Lower is better.", rows, layout::means)
                + layout.footnotes()
                + section(
                        "Colonnade's mean divided by the best of the others. Below 1, Colonnade wins.",
                        rows,
                        MarkdownTable::ratios)
                + section("Half the width of each mean's 95% confidence interval.", rows, MarkdownTable::errors)
                + setting(report);
    }

    private List<Entry> means(Report.Row row) {
        return withUnit(row, cell -> cell.figure() + mark(cell.note()));
    }

    private static List<Entry> ratios(Report.Row row) {
        var entries = new ArrayList<Entry>();
        for (var ratio : row.ratios()) {
            entries.add(new Entry("÷ " + ratio.rival(), Figures.rounded(ratio.value(), 2)));
            if (row.cells().stream().noneMatch(cell -> cell.library().equals(ratio.rival()))) {
                entries.add(new Entry("Which is", Objects.requireNonNullElse(ratio.best(), Figures.NONE)));
            }
        }
        return entries;
    }

    private static List<Entry> errors(Report.Row row) {
        return row.cells().stream().allMatch(cell -> cell.error() == null)
                ? List.of()
                : withUnit(row, cell -> Figures.rounded(cell.error(), 2));
    }

    private static List<Entry> withUnit(Report.Row row, Function<Cell, String> text) {
        return Stream.concat(
                        Stream.of(new Entry("Unit", row.unit())),
                        row.cells().stream().map(cell -> new Entry(cell.library(), text.apply(cell))))
                .toList();
    }

    /** Returns a caption and a table for each list of headings, or nothing if no row has an entry. */
    private static String section(String caption, List<Report.Row> rows, Function<Report.Row, List<Entry>> columns) {
        var tables = new LinkedHashMap<List<String>, List<List<String>>>();
        for (var row : rows) {
            var entries = new ArrayList<>(columns.apply(row));
            if (!entries.isEmpty()) {
                entries.addFirst(new Entry("Workload", row.title()));
                tables.computeIfAbsent(
                                entries.stream().map(Entry::heading).toList(),
                                heading -> new ArrayList<>(List.of(heading)))
                        .add(entries.stream().map(Entry::text).toList());
            }
        }
        return tables.isEmpty()
                ? ""
                : tables.values().stream()
                        .map(MarkdownTable::table)
                        .collect(Collectors.joining("\n", caption + "\n\n", "\n"));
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

    private String footnotes() {
        var text = new StringBuilder();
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

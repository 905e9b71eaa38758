package dev.colonnade.tools.inspect;

import dev.colonnade.tools.cli.Escapes;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aligns rows in columns. */
final class TextTable {

    private TextTable() {}

    /** Prints a blank line, the header and the rows, or nothing if there are no rows. Numbers go to the right. */
    static void print(PrintWriter out, List<String> header, List<List<?>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<List<String>> lines = Stream.concat(Stream.of(header), rows.stream())
                .map(row -> row.stream().map(TextTable::cell).toList())
                .toList();
        String format = IntStream.range(0, header.size())
                .mapToObj(column -> (rows.getFirst().get(column) instanceof Number ? "%" : "%-")
                        + lines.stream()
                                .mapToInt(line -> line.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(Collectors.joining("  "));
        out.println();
        lines.forEach(line -> out.println(format.formatted(line.toArray()).stripTrailing()));
    }

    private static String cell(Object value) {
        return switch (value) {
            case Double real -> String.format(Locale.ROOT, "%,.3f", real);
            case Number whole -> String.format(Locale.ROOT, "%,d", whole.longValue());
            case Boolean flag -> flag ? "yes" : "no";
            case String[] names -> Escapes.printable(String.join(", ", names));
            default -> Escapes.printable(value.toString());
        };
    }
}

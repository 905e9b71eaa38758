package dev.colonnade.tools.inspect;

import dev.colonnade.tools.cli.Escapes;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;

/** Writes maps, JMX data, arrays and plain values as JSON, with the members of an object in order of name. */
final class Json {
    private static final String INDENT = "  ";

    private Json() {}

    static String compact(Object value) {
        return write(value, "");
    }

    static String indented(Object value) {
        return write(value, "\n");
    }

    /** {@code newLine} starts a line at the value's own depth, or is empty if all goes on one line. */
    private static String write(Object value, String newLine) {
        String inner = newLine.isEmpty() ? "" : newLine + INDENT;
        return switch (value) {
            case CompositeData data -> {
                Map<String, Object> items = new TreeMap<>();
                data.getCompositeType().keySet().forEach(key -> items.put(key, data.get(key)));
                yield write(items, newLine);
            }
            case Map<?, ?> members -> {
                String colon = newLine.isEmpty() ? ":" : ": ";
                Stream<String> present = new TreeMap<>(members)
                        .entrySet().stream()
                                .filter(member -> member.getValue() != null)
                                .map(member -> write(member.getKey(), inner) + colon + write(member.getValue(), inner));
                yield enclose("{", present, "}", inner, newLine);
            }
            case Object[] elements ->
                enclose("[", Stream.of(elements).map(each -> write(each, inner)), "]", inner, newLine);
            case Number number -> Double.isFinite(number.doubleValue()) ? number.toString() : "null";
            case Boolean truth -> truth.toString();
            default -> '"' + Escapes.json(value.toString()) + '"';
        };
    }

    private static String enclose(String open, Stream<String> items, String close, String inner, String newLine) {
        String joined = items.collect(Collectors.joining("," + inner));
        return joined.isEmpty() ? open + close : open + inner + joined + newLine + close;
    }
}

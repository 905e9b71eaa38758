package dev.colonnade.tools.cli;

import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names come from files and other processes, so none gets to break a line or steer the terminal. */
public final class Escapes {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");
    private static final Pattern UNSAFE_IN_JSON = Pattern.compile("[[^ -~][\"\\\\<>&']]+");

    private Escapes() {}

    /** Returns a text with its control characters escaped. */
    public static String printable(String text) {
        return escape(CONTROL, text);
    }

    /** Returns the inside of a JSON string. It is ASCII, to suit any terminal, and safe within an HTML script. */
    public static String json(String text) {
        return escape(UNSAFE_IN_JSON, text);
    }

    /** Replaces the matching characters by their escapes, as Java and JSON write them. */
    private static String escape(Pattern characters, String text) {
        HexFormat hex = HexFormat.of();
        return characters
                .matcher(text)
                .replaceAll(match -> match.group()
                        .chars()
                        .mapToObj(unit -> "\\\\u" + hex.toHexDigits((char) unit))
                        .collect(Collectors.joining()));
    }
}

package dev.colonnade.data.table;

import static dev.colonnade.data.table.Database.literal;

/**
 * How text stands in a CSV cell. An apostrophe in front keeps a spreadsheet from running it as a formula, and {@code \N} is
 * null. Text that already looks like either gets an apostrophe too, so that reading can undo all of it.
 */
public final class CsvText {
    private static final String NULL = "'\\N'";
    private static final String SPECIAL = "\\s*[=+\\-@＝＋－＠]|[\\t\\r\\n]|\\\\N$";

    private CsvText() {}

    /** Returns SQL that escapes a text. Where a row may have nothing else, a blank one is escaped too, or it would be skipped. */
    public static String escape(String text, boolean blanksToo) {
        String pattern = "^'*(" + SPECIAL + ")|^'" + (blanksToo ? "*" : "+") + "\\s*$";
        return "CASE WHEN %1$s IS NULL THEN %2$s WHEN regexp_matches(%1$s, %3$s) THEN '''' || %1$s ELSE %1$s END"
                .formatted(text, NULL, literal(pattern));
    }

    /** Returns SQL that gives back the text in a cell. */
    public static String unescape(String cell) {
        return "CASE WHEN %1$s = %2$s THEN NULL WHEN starts_with(%1$s, '''') AND regexp_matches(%1$s, %3$s) THEN %1$s[2:] ELSE coalesce(%1$s, '') END"
                .formatted(cell, NULL, literal("^'+(" + SPECIAL + "|\\s*$)"));
    }
}

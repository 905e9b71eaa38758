package dev.colonnade.data.read;

import dev.colonnade.core.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** How to read a table. An input copies its settings before it changes one. */
public final class Settings {
    /** The name by which to match a column, by the column's own. */
    public final Map<String, String> mapped = new LinkedHashMap<>();

    public @Nullable Character delimiter;
    public @Nullable Character decimalMark;
    public int skippedLines;
    public String encoding = "utf-8";
    public boolean rounding;
    public @Nullable Field id;
    public boolean handles;
    public LongConsumer listener = _ -> {};

    public Settings copy() {
        var copy = new Settings();
        copy.mapped.putAll(mapped);
        copy.delimiter = delimiter;
        copy.decimalMark = decimalMark;
        copy.skippedLines = skippedLines;
        copy.encoding = encoding;
        copy.rounding = rounding;
        copy.id = id;
        copy.handles = handles;
        copy.listener = listener;
        return copy;
    }
}

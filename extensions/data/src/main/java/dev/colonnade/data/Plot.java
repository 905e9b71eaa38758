package dev.colonnade.data;

import dev.colonnade.data.log.Chart;
import java.nio.file.Path;
import java.util.List;

/** Draws a {@link Recording}, or any table with a column {@code step}. */
public final class Plot {
    private Plot() {}

    /**
     * Writes a PNG with a line over the steps for each column named, or by default for all but {@code entity}. Where a step
     * has many rows, a number's line is their mean, and a column of up to 12 labels gets a line that counts each.
     */
    public static void draw(Path table, Path image, String... columns) {
        Chart.draw(table, image, List.of(columns));
    }
}

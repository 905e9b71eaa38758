package dev.colonnade.data.log;

import static dev.colonnade.data.table.Database.identifier;
import static dev.colonnade.data.table.Database.literal;

import dev.colonnade.core.CoreError;
import dev.colonnade.data.DataError;
import dev.colonnade.data.read.Origins;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Names;
import dev.colonnade.data.table.Tables;
import dev.colonnade.data.write.Destination;
import java.awt.BasicStroke;
import java.awt.Color;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Draws a table's columns over its steps. */
public final class Chart {
    private static final int MOST_LABELS = 12;
    private static final int[] COLOURS = {
        0x1C7ED6, 0xF59F00, 0xE03131, 0x2F9E44, 0x7048E8, 0x0C8599, 0xD6336C, 0x495057, 0x82C91E, 0x8B5A2B, 0x74C0FC,
        0xADB5BD
    };

    private Chart() {}

    public static void draw(Path table, Path image, List<String> columns) {
        if (!image.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The chart would be a PNG, named " + image + ".", "End the name in .png.");
        }
        Destination destination = Destination.of(image);
        XYSeriesCollection data;
        try (var database = new Database()) {
            data = read(database, table, columns);
        } catch (SQLException e) {
            throw DataError.BAD_TABLE.because(table + " cannot be read: " + Database.reason(e), "Name a recording.", e);
        }
        var chart = ChartFactory.createXYLineChart(null, Journal.STEP, null, data);
        var plot = chart.getXYPlot();
        plot.setBackgroundPaint(Color.WHITE);
        plot.setRangeGridlinePaint(Color.LIGHT_GRAY);
        plot.getDomainAxis().setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        for (int series = 0; series < data.getSeriesCount(); series++) {
            plot.getRenderer().setSeriesPaint(series, new Color(COLOURS[series % COLOURS.length]));
            plot.getRenderer()
                    .setSeriesStroke(series, new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        }
        destination.replace(draft -> ChartUtils.saveChartAsPNG(draft.toFile(), chart, 1000, 560));
    }

    private static XYSeriesCollection read(Database database, Path table, List<String> wanted) throws SQLException {
        String rows = Origins.isParquet(table)
                ? Origins.parquet(table)
                : "FROM read_csv(" + literal(Origins.pattern(table))
                        + ", header = true, skip = 0, sample_size = -1, hive_partitioning = false)";
        Map<String, String> types = database.describe(rows);
        String step = find(types, Journal.STEP, table);
        List<String> columns = wanted.isEmpty()
                ? types.keySet().stream()
                        .filter(name -> !name.equals(step) && !name.equals(Tables.ENTITY.name()))
                        .toList()
                : wanted.stream()
                        .map(name -> find(types, name, table))
                        .distinct()
                        .toList();
        Map<String, String> lines = new LinkedHashMap<>();
        for (String name : columns) {
            String column = identifier(name);
            if (Objects.requireNonNull(types.get(name))
                    .matches("BOOLEAN|U?[A-Z]*INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\\(.*\\)")) {
                lines.put(name, "avg(" + column + "::DOUBLE)");
                continue;
            }
            var labels = database.texts("SELECT DISTINCT " + column + "::VARCHAR FROM (" + rows + ") WHERE " + column
                    + " IS NOT NULL ORDER BY 1 LIMIT " + (MOST_LABELS + 1));
            if (labels.size() <= MOST_LABELS) {
                labels.stream()
                        .map(row -> String.valueOf(row.getFirst()))
                        .forEach(label -> lines.put(
                                name + " = " + label,
                                "count_if(" + column + "::VARCHAR = " + literal(label) + ")::DOUBLE"));
            } else if (!wanted.isEmpty()) {
                throw CoreError.LIMIT_EXCEEDED.because(
                        "The column '" + name + "' has over " + MOST_LABELS + " labels.", "Leave it out.");
            }
        }
        if (lines.isEmpty()) {
            throw DataError.NO_MATCH.because(
                    table + " has nothing to draw in " + types.keySet() + ".", "Record a number or a label.");
        }
        var data = new XYSeriesCollection();
        lines.keySet().forEach(name -> data.addSeries(new XYSeries(name, false)));
        for (var row : database.objects("SELECT " + identifier(step) + "::DOUBLE, " + String.join(", ", lines.values())
                + " FROM (" + rows + ") WHERE " + identifier(step) + " IS NOT NULL GROUP BY 1 ORDER BY 1")) {
            for (int line = 0; line < lines.size(); line++) {
                // A value that is not finite leaves a gap.
                data.getSeries(line)
                        .add(
                                (Double) row.getFirst(),
                                row.get(line + 1) instanceof Double y && Double.isFinite(y) ? y : null,
                                false);
            }
        }
        return data;
    }

    private static String find(Map<String, String> columns, String name, Path table) {
        return columns.containsKey(name)
                ? name
                : columns.keySet().stream()
                        .filter(column -> Names.loose(column).equals(Names.loose(name)))
                        .findFirst()
                        .orElseThrow(() -> DataError.NO_MATCH.because(
                                table + " has no column '" + name + "'.", "Its columns are " + columns.keySet() + "."));
    }
}

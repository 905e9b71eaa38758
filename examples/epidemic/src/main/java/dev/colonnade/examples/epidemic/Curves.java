package dev.colonnade.examples.epidemic;

import java.awt.BasicStroke;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.ui.Layer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The course of an epidemic, and its course from the first lockdown on had there been none, if there was one. */
record Curves(List<Epidemic.Day> days, List<Epidemic.Day> withoutLockdown) {
    private static final Color[] COLOURS = {
        new Color(0x1C7ED6), new Color(0xF59F00), new Color(0xE03131), new Color(0x2F9E44), Color.GRAY
    };
    private static final Color LOCKDOWN = new Color(0xDEE2E6);

    void writeCsv(Path file) throws IOException {
        var lines = days.stream()
                .map(day -> String.format(
                        Locale.ROOT,
                        "%d,%d,%d,%d,%d,%s",
                        day.number(),
                        day.census().susceptible(),
                        day.census().exposed(),
                        day.census().infectious(),
                        day.census().recovered(),
                        day.policy().name().toLowerCase(Locale.ROOT)));
        Files.write(
                file,
                Stream.concat(Stream.of("day,susceptible,exposed,infectious,recovered,policy"), lines)
                        .toList());
    }

    void writePng(Path file) throws IOException {
        var data = new XYSeriesCollection();
        data.addSeries(series("susceptible", days, Census::susceptible));
        data.addSeries(series("exposed", days, Census::exposed));
        data.addSeries(series("infectious", days, Census::infectious));
        data.addSeries(series("recovered", days, Census::recovered));
        if (!withoutLockdown.isEmpty()) {
            data.addSeries(series("infectious without the lockdowns (shaded)", withoutLockdown, Census::infectious));
        }
        var chart = ChartFactory.createXYLineChart(null, "day", "share of agents", data);
        var plot = chart.getXYPlot();
        plot.setBackgroundPaint(Color.WHITE);
        for (int series = 0; series < data.getSeriesCount(); series++) {
            plot.getRenderer().setSeriesPaint(series, COLOURS[series]);
            plot.getRenderer().setSeriesStroke(series, new BasicStroke(2));
        }
        for (var day : days) {
            if (day.policy() == Lockdown.Policy.LOCKDOWN) {
                var shade = new IntervalMarker(day.number() - 1.0, (double) day.number(), LOCKDOWN);
                shade.setOutlinePaint(LOCKDOWN);
                shade.setAlpha(1);
                plot.addDomainMarker(shade, Layer.BACKGROUND);
            }
        }
        ChartUtils.saveChartAsPNG(file.toFile(), chart, 1000, 560);
    }

    private static XYSeries series(String name, List<Epidemic.Day> days, ToIntFunction<Census> count) {
        var series = new XYSeries(name);
        days.forEach(day -> series.add((double) day.number(), day.census().share(count.applyAsInt(day.census()))));
        return series;
    }
}

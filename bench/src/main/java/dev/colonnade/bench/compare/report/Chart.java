package dev.colonnade.bench.compare.report;

import java.awt.Color;
import java.awt.Font;
import java.awt.Paint;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.category.DefaultCategoryDataset;

/** Draws a report as one small bar chart for each workload, since their scales differ by orders of magnitude. */
public final class Chart {
    private static final int PANELS_ACROSS = 4;
    private static final int PANEL_WIDTH = 380;
    private static final int PANEL_HEIGHT = 215;
    private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 13);
    private static final Font LABEL = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    private static final Color OURS = new Color(0xE8590C);
    private static final Color THEIRS = new Color(0x8DA2B8);

    private Chart() {}

    /** Writes the chart as a PNG, with one library's bars highlighted. */
    public static void write(Report report, String highlighted, Path file) throws IOException {
        var rows = report.rows();
        int across = Math.min(PANELS_ACROSS, rows.size());
        var image = new BufferedImage(
                across * PANEL_WIDTH, Math.ceilDiv(rows.size(), across) * PANEL_HEIGHT, BufferedImage.TYPE_INT_RGB);
        var graphics = image.createGraphics();
        graphics.setBackground(Color.WHITE);
        graphics.clearRect(0, 0, image.getWidth(), image.getHeight());
        for (int i = 0; i < rows.size(); i++) {
            var area = new Rectangle(i % across * PANEL_WIDTH, i / across * PANEL_HEIGHT, PANEL_WIDTH, PANEL_HEIGHT);
            panel(rows.get(i), highlighted).draw(graphics, area);
        }
        graphics.dispose();
        ImageIO.write(image, "png", file.toFile());
    }

    private static JFreeChart panel(Report.Row row, String highlighted) {
        var data = new DefaultCategoryDataset();
        row.cells().stream()
                .filter(cell -> cell.mean() != null)
                .forEach(cell -> data.addValue(cell.mean(), row.unit(), cell.library()));
        var libraries = new CategoryAxis();
        libraries.setTickLabelFont(LABEL);
        libraries.setTickMarksVisible(false);
        libraries.setMaximumCategoryLabelWidthRatio(0.4f);
        var values = new NumberAxis();
        values.setVisible(false);
        values.setUpperMargin(0.25);
        var plot = new CategoryPlot(data, libraries, values, bars(data.getColumnIndex(highlighted)));
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.setRangeGridlinesVisible(false);
        plot.setOutlineVisible(false);
        var chart = new JFreeChart(row.title(), TITLE, plot, false);
        chart.addSubtitle(new TextTitle(row.unit(), LABEL));
        chart.setBackgroundPaint(Color.WHITE);
        chart.setPadding(new RectangleInsets(10, 4, 4, 4));
        return chart;
    }

    private static BarRenderer bars(int highlighted) {
        var bars = new BarRenderer() {
            private static final long serialVersionUID = 1;

            @Override
            public Paint getItemPaint(int series, int library) {
                return library == highlighted ? OURS : THEIRS;
            }
        };
        bars.setBarPainter(new StandardBarPainter());
        bars.setShadowVisible(false);
        bars.setMaximumBarWidth(0.12);
        bars.setDefaultItemLabelGenerator(new StandardCategoryItemLabelGenerator() {
            private static final long serialVersionUID = 1;

            @Override
            public String generateLabel(CategoryDataset data, int series, int library) {
                return Figures.rounded(data.getValue(series, library).doubleValue(), 3);
            }
        });
        bars.setDefaultItemLabelFont(LABEL);
        bars.setDefaultItemLabelsVisible(true);
        bars.setDefaultPositiveItemLabelPosition(
                new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT));
        return bars;
    }
}

package io.ringsort.bench.report;

import io.ringsort.bench.suite.Table;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.LineAndShapeRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** Draws median times and their ratios. Ringsort is blue, and the others are not. */
final class Plots {
    static final String HEADLINES = "plots/headlines.png";

    private static final int WIDTH = 860;
    private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 15);
    private static final Color OURS = new Color(0x1f6fb4);
    private static final Color OTHERS = new Color(0xd9822b);

    private Plots() {}

    static String pathOf(Table table) {
        return "plots/" + table.label() + ".png";
    }

    private record Bar(String name, double length, boolean isOurs) {}

    static void draw(Table table, List<Measurement> measurements, Path file) throws IOException {
        if (table.plot() == Table.Plot.LINES) {
            save(Texts.title(table), lines(table, measurements), true, 320, file);
        } else if (table.plot() == Table.Plot.BARS) {
            drawBars(
                    Texts.title(table),
                    "seconds",
                    measurements.stream()
                            .map(side -> new Bar(
                                    side.id().row() + ": "
                                            + Texts.side(side.id().side()),
                                    side.seconds().median(),
                                    !side.id().isPeer()))
                            .toList(),
                    file);
        }
    }

    /** A bar has the colour of the faster side. */
    static void draw(List<Headline> headlines, Path file) throws IOException {
        drawBars(
                "Ringsort against its peers",
                "times as fast",
                headlines.stream()
                        .map(each -> new Bar(
                                each.work().replace("`", "") + ": "
                                        + Texts.side(each.peer().id().side()),
                                each.speedUp(),
                                each.speedUp() >= 1))
                        .toList(),
                file);
    }

    private static void save(String title, CategoryPlot plot, boolean hasLegend, int height, Path file)
            throws IOException {
        plot.setRangeGridlinePaint(Color.LIGHT_GRAY);
        plot.setOutlineVisible(false);
        JFreeChart chart = new JFreeChart(title, TITLE, plot, hasLegend);
        chart.setBackgroundPaint(Color.WHITE);
        ChartUtils.saveChartAsPNG(file.toFile(), chart, WIDTH, height);
    }

    private static void drawBars(String title, String unit, List<Bar> bars, Path file) throws IOException {
        DefaultCategoryDataset lengths = new DefaultCategoryDataset();
        bars.forEach(bar -> lengths.addValue(bar.length(), "", bar.name() + ", " + Samples.format(bar.length())));
        BarRenderer renderer = new BarRenderer() {
            @Override
            public Color getItemPaint(int series, int bar) {
                return colorOf(bars.get(bar).isOurs());
            }
        };
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        CategoryAxis names = new CategoryAxis();
        names.setMaximumCategoryLabelWidthRatio(0.65f);
        names.setLowerMargin(0.01);
        names.setUpperMargin(0.01);
        CategoryPlot plot = new CategoryPlot(lengths, names, new NumberAxis(unit), renderer);
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        save(title, plot, false, 90 + 22 * bars.size(), file);
    }

    private static CategoryPlot lines(Table table, List<Measurement> measurements) {
        DefaultCategoryDataset times = new DefaultCategoryDataset();
        LineAndShapeRenderer renderer = new LineAndShapeRenderer(true, true);
        for (Measurement measurement : measurements) {
            String side = Texts.side(measurement.id().side());
            times.addValue(
                    measurement.seconds().median(), side, measurement.id().row());
            renderer.setSeriesPaint(
                    times.getRowIndex(side), colorOf(!measurement.id().isPeer()));
            renderer.setSeriesStroke(times.getRowIndex(side), new BasicStroke(2));
        }

        return new CategoryPlot(times, new CategoryAxis(Texts.rowHeading(table)), new NumberAxis("seconds"), renderer);
    }

    private static Color colorOf(boolean isOurs) {
        return isOurs ? OURS : OTHERS;
    }
}

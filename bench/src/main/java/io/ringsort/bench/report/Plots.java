package io.ringsort.bench.report;

import io.ringsort.bench.suite.Table;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.LineAndShapeRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** Draws a table's median times. Ringsort is blue, and the others are not. */
final class Plots {
    private static final int WIDTH = 760;
    private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 15);
    private static final Color OURS = new Color(0x1f6fb4);
    private static final Color OTHERS = new Color(0xd9822b);

    private Plots() {}

    static String pathOf(Table table) {
        return "plots/" + table.label() + ".png";
    }

    static void draw(Table table, List<Measurement> measurements, Path file) throws IOException {
        boolean bars = table.plot() == Table.Plot.BARS;
        CategoryPlot plot = bars ? bars(measurements) : lines(table, measurements);
        plot.setRangeGridlinePaint(Color.LIGHT_GRAY);
        plot.setOutlineVisible(false);
        JFreeChart chart = new JFreeChart(Texts.title(table), TITLE, plot, !bars);
        chart.setBackgroundPaint(Color.WHITE);
        ChartUtils.saveChartAsPNG(file.toFile(), chart, WIDTH, bars ? 90 + 22 * measurements.size() : 320);
    }

    /** A bar for each measurement, because the rows of a table need not have the same sides. */
    private static CategoryPlot bars(List<Measurement> measurements) {
        DefaultCategoryDataset times = new DefaultCategoryDataset();
        for (Measurement measurement : measurements) {
            String name =
                    measurement.id().row() + ": " + Texts.side(measurement.id().side());
            double seconds = measurement.seconds().median();
            times.addValue(seconds, "", name + ", " + Samples.format(seconds) + " s");
        }
        BarRenderer renderer = new BarRenderer() {
            @Override
            public Color getItemPaint(int series, int bar) {
                return colorOf(measurements.get(bar));
            }
        };
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        CategoryAxis names = new CategoryAxis();
        names.setMaximumCategoryLabelWidthRatio(0.5f);
        names.setLowerMargin(0.01);
        names.setUpperMargin(0.01);
        CategoryPlot plot = new CategoryPlot(times, names, new NumberAxis("seconds"), renderer);
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        return plot;
    }

    private static CategoryPlot lines(Table table, List<Measurement> measurements) {
        DefaultCategoryDataset times = new DefaultCategoryDataset();
        LineAndShapeRenderer renderer = new LineAndShapeRenderer(true, true);
        for (Measurement measurement : measurements) {
            String side = Texts.side(measurement.id().side());
            times.addValue(
                    measurement.seconds().median(), side, measurement.id().row());
            renderer.setSeriesPaint(times.getRowIndex(side), colorOf(measurement));
            renderer.setSeriesStroke(times.getRowIndex(side), new BasicStroke(2));
        }
        ValueAxis seconds = table == Table.SIZE ? logarithmicSeconds() : new NumberAxis("seconds");
        return new CategoryPlot(times, new CategoryAxis(Texts.rowHeading(table)), seconds, renderer);
    }

    private static ValueAxis logarithmicSeconds() {
        LogAxis seconds = new LogAxis("seconds");
        seconds.setTickUnit(new NumberTickUnit(1));
        seconds.setNumberFormatOverride(new DecimalFormat("0.###", DecimalFormatSymbols.getInstance(Locale.ROOT)));
        return seconds;
    }

    private static Color colorOf(Measurement measurement) {
        return measurement.id().isPeer() ? OTHERS : OURS;
    }
}

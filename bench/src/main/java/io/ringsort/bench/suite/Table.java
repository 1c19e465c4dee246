package io.ringsort.bench.suite;

import static io.ringsort.bench.measure.Figure.ALLOCATION;
import static io.ringsort.bench.measure.Figure.BUSIEST_THREAD;
import static io.ringsort.bench.measure.Figure.GC_TIME;
import static io.ringsort.bench.measure.Figure.LONGEST_PAUSE;
import static io.ringsort.bench.measure.Figure.PEAK_RESIDENT;
import static io.ringsort.bench.measure.Figure.SPILLS;

import io.ringsort.bench.measure.Figure;
import java.util.List;
import java.util.Locale;

/** A table of the report, with the figures it shows beside the time. Its text is in {@code report/texts.properties}. */
public enum Table {
    COLLECTOR(Plot.NONE, SPILLS, ALLOCATION),
    JOB(Plot.NONE, PEAK_RESIDENT),
    PROCESS(Plot.NONE, PEAK_RESIDENT),

    EVERYDAY(Plot.NONE, PEAK_RESIDENT),
    TABLES(Plot.NONE, PEAK_RESIDENT),
    START(Plot.NONE),
    OBJECTS(Plot.NONE),
    FOLD(Plot.NONE),
    SERVER(Plot.NONE, PEAK_RESIDENT),
    BACKEND(Plot.NONE, SPILLS),
    BUSIEST(Plot.NONE, BUSIEST_THREAD, PEAK_RESIDENT),

    GROWTH(Plot.NONE, PEAK_RESIDENT),
    MEMORY(Plot.BARS, SPILLS, ALLOCATION, GC_TIME, LONGEST_PAUSE),
    SORTMB(Plot.LINES, SPILLS),
    SPILLPER(Plot.LINES, SPILLS),
    FACTOR(Plot.LINES, SPILLS),
    THREADS(Plot.LINES, SPILLS),
    PARTITIONS(Plot.LINES, SPILLS),

    SHAPE(Plot.NONE, SPILLS);

    public enum Plot {
        NONE,
        BARS,
        LINES
    }

    private final Plot plot;

    @SuppressWarnings("ImmutableEnumChecker") // made by List.of
    private final List<Figure> figures;

    Table(Plot plot, Figure... figures) {
        this.plot = plot;
        this.figures = List.of(figures);
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns whether the sides of a row do the same work, so that one's time over another's means something. */
    public boolean comparesSides() {
        return this != THREADS && this != BUSIEST;
    }

    public Plot plot() {
        return plot;
    }

    public List<Figure> figures() {
        return figures;
    }
}

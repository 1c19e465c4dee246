package io.ringsort.bench.suite;

import static io.ringsort.bench.measure.Figure.ALLOCATION;
import static io.ringsort.bench.measure.Figure.BEFORE;
import static io.ringsort.bench.measure.Figure.BUSIEST_THREAD;
import static io.ringsort.bench.measure.Figure.GC_TIME;
import static io.ringsort.bench.measure.Figure.LONGEST_PAUSE;
import static io.ringsort.bench.measure.Figure.PEAK_RESIDENT;
import static io.ringsort.bench.measure.Figure.PREDICTED;
import static io.ringsort.bench.measure.Figure.SPILLS;

import io.ringsort.bench.measure.Figure;
import java.util.List;
import java.util.Locale;

/** A table of the report, with the figures it shows beside the time. Its text is in {@code report/texts.properties}. */
public enum Table {
    COLLECTOR(Plot.BARS, SPILLS, ALLOCATION),
    JOB(Plot.BARS, PEAK_RESIDENT),
    PROCESS(Plot.BARS, PEAK_RESIDENT),
    LINES(Plot.BARS),
    EVERYDAY(Plot.BARS, PEAK_RESIDENT),
    TABLES(Plot.BARS, PEAK_RESIDENT),
    START(Plot.BARS),
    OBJECTS(Plot.BARS),
    FOLD(Plot.BARS),
    SERVER(Plot.BARS, PEAK_RESIDENT),
    BACKEND(Plot.BARS, SPILLS),
    BUSIEST(Plot.BARS, BUSIEST_THREAD, PEAK_RESIDENT),
    SPEEDUP(Plot.BARS, SPILLS),
    GROWTH(Plot.BARS, PEAK_RESIDENT),
    MEMORY(Plot.BARS, SPILLS, ALLOCATION, GC_TIME, LONGEST_PAUSE),
    SORTMB(Plot.LINES, SPILLS),
    SPILLPER(Plot.LINES, SPILLS),
    FACTOR(Plot.LINES, SPILLS),
    THREADS(Plot.LINES, SPILLS),
    PARTITIONS(Plot.LINES, SPILLS),
    ADVICE(Plot.BARS, BEFORE, PREDICTED),
    SIZE(Plot.LINES, SPILLS),
    SHAPE(Plot.BARS, SPILLS);

    public enum Plot {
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
        return this != THREADS && this != BUSIEST && this != ADVICE;
    }

    public Plot plot() {
        return plot;
    }

    public List<Figure> figures() {
        return figures;
    }
}

package io.ringsort.bench.suite;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Trials that are run and stored together. No ratio spans two groups, so each can be measured again alone. */
public enum Group {
    HADOOP("Against Hadoop's buffer", BufferTrials::againstHadoop),
    JOBS("Whole jobs with the plugin", ProcessTrials::jobs),
    PROCESSES("Whole processes", ProcessTrials::all),
    COMMAND("Tables, counts and short runs", ProcessTrials::everyday),
    TABLES("Grouping, joining and comparing tables", ProcessTrials::tables),
    LIBRARY("The library", LibraryTrials::all),
    CORES("More cores", ProcessTrials::busiest),
    GROWTH("Ten times the input", ProcessTrials::growth),
    HEAP("Against the heap", BufferTrials::againstHeap),
    SWEEPS("Sweeps", BufferTrials::sweeps),
    SHAPES("Awkward inputs", BufferTrials::shapes);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // a static method
    private final Function<Choices, List<Trial>> trials;

    Group(String title, Function<Choices, List<Trial>> trials) {
        this.title = title;
        this.trials = trials;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }

    /** Returns the trials in running order. The sides of a row are neighbours, and the first is the baseline. */
    public List<Trial> trials(Choices choices) {
        return trials.apply(choices);
    }
}

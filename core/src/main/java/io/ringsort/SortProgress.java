package io.ringsort;

import java.util.OptionalDouble;

/** How far a sorter had come when {@link Sorter#progress} was called. */
public final class SortProgress {
    /** What a sorter is doing. */
    public enum Phase {
        /** Records are being added. {@link Sorter#statistics} counts them. */
        ADDING,
        /** {@link Sorter#sorted} is sorting the last records, and merging until one pass can read all. */
        SORTING,
        /** The result can be read, or is being read. */
        READING,
        /** The result has been read to its end. */
        DONE,
        /** The sorter failed or was closed before that. */
        STOPPED
    }

    private final Phase phase;
    private final OptionalDouble fraction;

    SortProgress(Phase phase, OptionalDouble fraction) {
        this.phase = phase;
        this.fraction = fraction;
    }

    /** Returns what the sorter was doing. */
    public Phase phase() {
        return phase;
    }

    /** Returns how much of the phase was done, from 0 to 1. That is known while a result that has a size is read. */
    public OptionalDouble fraction() {
        return fraction;
    }

    @Override
    public String toString() {
        return fraction.isEmpty() ? phase.toString() : phase + " " + (int) (100 * fraction.getAsDouble()) + "%";
    }
}

package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.config.Settings;

/** The three settings that advice may change. */
record Tuning(int sortMb, double spillPercent, int sortFactor) {
    static Tuning of(Settings settings) {
        return new Tuning(settings.sortMb(), settings.spillPercent(), settings.sortFactor());
    }

    double ringBytes() {
        return sortMb * 0x1p20;
    }

    double segmentBytes() {
        return ringBytes() * spillPercent;
    }

    int differencesFrom(Tuning other) {
        return (sortMb == other.sortMb ? 0 : 1)
                + (spillPercent == other.spillPercent ? 0 : 1)
                + (sortFactor == other.sortFactor ? 0 : 1);
    }
}

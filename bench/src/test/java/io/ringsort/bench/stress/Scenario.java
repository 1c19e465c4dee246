package io.ringsort.bench.stress;

import io.ringsort.buffer.SortSettings;
import java.util.Locale;

/** A run at scale: how many records of what size, through what buffer. */
enum Scenario {
    ONE_GB(10_000_000L, 10, 90, 1, 16),
    TEN_GB(100_000_000L, 10, 90, 1, 16),
    FULL_RING(36_000_000L, 10, 90, 16, 4096),
    HUGE_SPILL(5_000_000L, 10, 990, 64, 4608),
    MANY_RECORDS((1L << 31) + 1_000_000, 1, 0, 1, 100);

    final long records;
    final int keyBytes;
    final int valueBytes;
    final int partitions;
    private final int sortMb;

    Scenario(long records, int keyBytes, int valueBytes, int partitions, int sortMb) {
        this.records = records;
        this.keyBytes = keyBytes;
        this.valueBytes = valueBytes;
        this.partitions = partitions;
        this.sortMb = sortMb;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    int sortMb(double scale) {
        return (int) Math.max(1, sortMb * scale);
    }

    SortSettings settings(double scale) {
        SortSettings settings = SortSettings.defaults().sortMb(sortMb(scale));
        return switch (this) {
            case ONE_GB, TEN_GB -> settings;
            case FULL_RING -> settings.spillPercent(1);
            case HUGE_SPILL -> settings.spillPercent(1).threads(1); // more threads would write a slice each
            case MANY_RECORDS -> settings.compress(true);
        };
    }
}

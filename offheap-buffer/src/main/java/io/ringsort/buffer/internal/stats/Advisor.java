package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.memory.OffHeap;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Predicts what would make a run faster. It stays silent where the gain is too small to be worth a change. */
final class Advisor {
    private static final long MIN_RECORDS = 10_000;
    private static final long MIN_SKEWED_BYTES = 1 << 20;
    private static final long MIN_GAIN_NANOS = 50_000_000;

    private final Settings settings;
    private final boolean opaque;
    private final long overflowingBytes;
    private final long multiPassRuns;
    private final long affordableFanIn;
    private final long ringFullNanos;

    Advisor(Settings settings, boolean opaque, Meter meter) {
        this.settings = settings;
        this.opaque = opaque;
        overflowingBytes = meter.overflowingBytes.get();
        multiPassRuns = meter.multiPassRuns.get();
        affordableFanIn = meter.affordableFanIn.get();
        ringFullNanos = meter.ringFullNanos.get();
    }

    List<String> advise(Snapshot run) {
        return Stream.of(memory(), factor(run), earlierSpill(run), skew(run), idleCombiner(run), slowOrder(run))
                .flatMap(Optional::stream)
                .toList();
    }

    /** The margin is for folding while collecting, which finds slightly different duplicates in another ring. */
    private Optional<String> memory() {
        long mebibytes = (long) (overflowingBytes * 1.02 / settings.spillPercent() / (1 << 20)) + 1;
        if (overflowingBytes == 0 || mebibytes > Math.min(Setting.MAX_SORT_MB, OffHeap.machineBytes() / 2 >> 20)) {
            return Optional.empty();
        }
        return Optional.of("sortmb=" + mebibytes + " would hold all that a buffer collected, so that it never spills"
                + " for want of room; it is " + settings.sortMb() + " now.");
    }

    private Optional<String> factor(Snapshot run) {
        if (multiPassRuns <= settings.sortFactor() || multiPassRuns > affordableFanIn) {
            return Optional.empty();
        }
        return Optional.of("io.sort.factor=" + multiPassRuns + " would merge the " + multiPassRuns
                + " runs in one pass instead of " + run.mergePasses() + "; it is " + settings.sortFactor() + " now.");
    }

    /** Only collecting that overlapped no spill can be gained, and only half of it: a waiting collector helps. */
    private Optional<String> earlierSpill(Snapshot run) {
        double spillPercent = settings.spillPercent();
        long collecting = run.collectTime().toNanos();
        double gain = Math.min((double) ringFullNanos, collecting * (2 - 1 / spillPercent) / 2);
        if (gain < Math.max(MIN_GAIN_NANOS, (collecting + run.waitTime().toNanos()) / 5.0)) {
            return Optional.empty();
        }
        return Optional.of("spillper=0.5 would leave room to go on collecting during a spill, at the cost of more"
                + " spills; at " + spillPercent + " the collector waited " + ringFullNanos / 1_000_000
                + " ms for room.");
    }

    private static Optional<String> skew(Snapshot run) {
        long[] sizes = run.partitionBytes();
        if (sizes.length < 2 || run.outputRecords() < run.records() - removed(run)) {
            return Optional.empty(); // unread partitions would look empty
        }
        int largest = 0;
        for (int i = 1; i < sizes.length; i++) {
            largest = sizes[i] > sizes[largest] ? i : largest;
        }
        long total = LongStream.of(sizes).sum();
        if (sizes[largest] < Math.max(MIN_SKEWED_BYTES, 4 * (total - sizes[largest]) / (sizes.length - 1))) {
            return Optional.empty();
        }
        return Optional.of("Partition " + largest + " holds " + 100 * sizes[largest] / total + "% of the bytes of all "
                + sizes.length + ", so whoever reads it finishes last: partition by more of the key, or combine.");
    }

    private static Optional<String> idleCombiner(Snapshot run) {
        if (run.records() < MIN_RECORDS
                || run.combineInputRecords() < run.records()
                || removed(run) >= run.records() / 100) {
            return Optional.empty();
        }
        return Optional.of("The combiner removed " + Math.max(0, removed(run)) + " of " + run.records()
                + " records: unless the result depends on it, the run is faster without it.");
    }

    private static long removed(Snapshot run) {
        return run.combineInputRecords() - run.combineOutputRecords();
    }

    private Optional<String> slowOrder(Snapshot run) {
        if (!opaque || run.records() < MIN_RECORDS) {
            return Optional.empty();
        }
        return Optional.of("The comparator is off the radix path, and sorting took "
                + run.sortTime().toMillis()
                + " ms: a built-in order, a composite key or a sort key would sort without calling it.");
    }
}

package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.config.MachineMemory;
import io.ringsort.buffer.internal.config.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Says what would make a run faster. It stays silent where the gain is too small to be worth a change. */
final class Advisor {
    private static final double MIN_SHARE_SAVED = 0.1;
    private static final long MIN_RECORDS = 10_000;
    private static final long MIN_SKEWED_BYTES = 1 << 20;

    private final Snapshot run;
    private final RunProfile observed;
    private final Snapshot.UsersCode code;

    Advisor(Snapshot run, RunProfile observed, Snapshot.UsersCode code) {
        this.run = run;
        this.observed = observed;
        this.code = code;
    }

    static boolean isWorthTelling(double secondsSaved, RunProfile observed) {
        return secondsSaved >= MIN_SHARE_SAVED * observed.seconds().run();
    }

    List<String> advise() {
        Stream<String> remarks = Stream.of(skew(), idleCombiner(), slowOrder(), lockedCallbacks())
                .flatMap(Optional::stream);
        return Stream.concat(settings().stream(), remarks).toList();
    }

    private List<String> settings() {
        if (observed.spills() == 0) {
            return List.of();
        }
        Tuner tuner = new Tuner(observed);
        return tuner.best(MachineMemory.bytes() >> 20)
                .map(best -> tuner.describe(best, run.mergePasses()))
                .orElse(List.of());
    }

    /** Users' code is not timed apart. It takes about half of the phases that call it for every record. */
    private boolean isWorthAvoiding(Duration phases) {
        return run.records() >= MIN_RECORDS
                && isWorthTelling((double) phases.toNanos() / 1e9 / 2 / observed.threads(), observed);
    }

    private Optional<String> skew() {
        long[] sizes = run.partitionBytes();
        if (sizes.length < 2 || run.outputRecords() < run.records() - removed()) {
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

    /** A fold that finds nothing costs too little to mention. */
    private Optional<String> idleCombiner() {
        if (!code.combiner()
                || !isWorthAvoiding(run.spillTime().plus(run.mergeTime()))
                || run.combineInputRecords() < run.records()
                || removed() >= run.records() / 100) {
            return Optional.empty();
        }
        return Optional.of("The combiner removed " + Math.max(0, removed()) + " of " + run.records()
                + " records: unless the result depends on it, the run is faster without it.");
    }

    private long removed() {
        return run.combineInputRecords() - run.combineOutputRecords();
    }

    private Optional<String> slowOrder() {
        if (!code.comparator() || !isWorthAvoiding(run.sortTime().plus(run.mergeTime()))) {
            return Optional.empty();
        }
        return Optional.of("The comparator is off the radix path, and sorting took "
                + run.sortTime().toMillis()
                + " ms: a built-in order, a composite key or a sort key would sort without calling it.");
    }

    /** What ran while records were being collected delayed nobody. */
    private Optional<String> lockedCallbacks() {
        RunProfile.Seconds seconds = observed.seconds();
        double delay = Math.min((double) code.locked().toNanos() / 1e9, seconds.run() - seconds.collecting());
        if (observed.threads() == 1
                || code.locked().isZero()
                || run.records() < MIN_RECORDS
                || !isWorthTelling(delay - delay / observed.threads(), observed)) {
            return Optional.empty();
        }
        return Optional.of("Your comparator or combiner ran on one thread at a time, in steps that took "
                + code.locked().toMillis()
                + " ms: if it and your codecs share no state that changes, " + Setting.THREAD_SAFE.property()
                + "=true would use all "
                + observed.threads() + ".");
    }
}

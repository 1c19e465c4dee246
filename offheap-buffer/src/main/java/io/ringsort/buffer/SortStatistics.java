package io.ringsort.buffer;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What a sort had done when this snapshot was taken. Records are counted a few thousand at a time, and exactly once
 * collecting has ended. Ringsort implements it; later releases may add methods.
 */
public interface SortStatistics {
    /** Returns the records collected, before any combining. */
    long records();

    /** Returns the bytes of their keys and values. */
    long bytes();

    /** Returns how many times the buffer was written to disk. It is 0 if everything fitted. */
    long spills();

    /** Returns the records written to temporary files, by spills and merge passes.  */
    long spilledRecords();

    /** Returns the bytes written to temporary files, by spills and by merge passes. */
    long spilledBytes();

    /** Returns the most merges that any record went through, the last one included. */
    int mergePasses();

    /** Returns the most native memory in use at once. Parts of the ring that were never touched do not count. */
    long peakNativeBytes();

    /** Returns the most temporary disk space in use at once. */
    long peakDiskBytes();

    /** Returns the time from opening to the end of collecting, less {@link #waitTime}. */
    Duration collectTime();

    /** Returns the time that collecting stood still until a spill had finished. The collector helps it meanwhile. */
    Duration waitTime();

    /** Returns the time spent sorting, summed over threads. */
    Duration sortTime();

    /** Returns the time spent combining and writing spills, summed over threads. */
    Duration spillTime();

    /** Returns the time spent merging, summed over threads. */
    Duration mergeTime();

    /**
     * Returns sentences for a person that say what would make this run faster; none if it is well tuned. One that
     * proposes a setting starts with {@code name=value}, and all such are meant to be followed together.
     * Take the snapshot after reading the result.
     *
     * <p>The forecast scales this run's counts and times, and prefers fewer changes and less memory. It never gives the
     * buffers more than half of the machine. Under a pool or a limit it proposes only {@code io.sort.factor}.
     *
     * <p>A partition is called skewed if it holds over 1 MiB and four times the mean of the others. The rest needs at
     * least 10,000 records. A combiner is named if it is no fold, removed under 1% of them, and spilling and merging
     * took a fifth of the threads' time. A comparator off the radix path is named if sorting and merging took a fifth.
     * {@code ringsort.threadsafe} is named if it could save a tenth of the run.
     */
    List<String> advice();

    /**
     * Returns a sentence for a person that says how the keys so far were sorted, and why. It starts with {@code "radix path:"} if no
     * comparator is called, {@code "radix path, then comparing:"} if one settles or checks what sort keys leave open, or else {@code "comparison path:"}.
     */
    String path();

    /** Returns every figure under a name such as {@code spills} or {@code sort_ms}, in a fixed order. */
    Map<String, Long> asMap();
}

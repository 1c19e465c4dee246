package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.ring.Entries;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives out a result's partitions one by one, each once, in any order and to any threads. Opening the runs costs as much
 * as merging thousands of records, so a caller that goes forwards gets the reader that it gave back, and one that goes
 * backwards is served from a {@link PartitionCache}.
 */
public final class PartitionReaders {
    /** Skipping more than this takes longer than opening the runs again. */
    private static final int MAX_SKIPPED_BYTES = 256 << 10;

    /** Steps up to this size have a direction however large the partitions are, since those between may be empty. */
    private static final int MIN_STEP = 16;

    /** The records of one partition. */
    public static final class Reader {
        public final RecordScanner records;

        /** The partition after the last one that it could go on to. */
        private final int end;

        private Reader(BlockSource source, int end) {
            records = new RecordScanner(source);
            this.end = end;
        }
    }

    private final MergedRuns runs;
    private final int partitions;

    /** A caller that moves this many partitions or fewer at a time has a direction. */
    private final int maxStep;

    // Guarded by this.
    private final BitSet opened = new BitSet();
    private int previous = -1;
    private int inUse;
    private @Nullable Reader idle;
    private @Nullable PartitionCache cache;

    /** How many partitions the next cache should hold. Any value will do, so a race on it is harmless. */
    private int cacheWidth;

    public PartitionReaders(MergedRuns runs, int partitions) {
        this.runs = runs;
        this.partitions = partitions;
        cacheWidth = usualCacheWidth();
        maxStep = (int) Math.max(MIN_STEP, MAX_SKIPPED_BYTES / 2 / partitionBytes());
    }

    private long partitionBytes() {
        return 1 + runs.bytes() / partitions;
    }

    private int usualCacheWidth() {
        return (int) Math.min(PartitionCache.MAX_PARTITIONS, PartitionCache.USUAL_BYTES / partitionBytes());
    }

    /** Returns a reader that is before the first record of {@code partition}. */
    public Reader take(int partition) {
        Entries.checkPartition(partition, partitions);
        Reader reader;
        int from = partition;
        int to = partition + 1;
        synchronized (this) {
            if (opened.get(partition)) {
                throw new IllegalStateException("partition " + partition + " can be read only once");
            }
            opened.set(partition);
            reader = takeReady(partition);
            int step = inUse++ == 0 ? partition - previous : 0;
            previous = partition;
            if (step > 0 && step <= maxStep) {
                to = partitions;
            } else if (step < 0 && step >= -maxStep) {
                from = Math.max(0, to - Math.max(1, cacheWidth));
            }
        }
        if (reader == null || !reader.records.reaches(partition, MAX_SKIPPED_BYTES)) {
            close(reader);
            reader = from < partition ? loadCache(from, partition) : open(partition, to);
        }
        reader.records.enter(partition);
        return reader;
    }

    private @Nullable Reader takeReady(int partition) {
        Reader reader = idle;
        if (reader != null && partition > reader.records.partition() && partition < reader.end) {
            idle = null;
            return reader;
        }
        return cache != null && cache.holds(partition) ? new Reader(cache.open(partition), partition + 1) : null;
    }

    private Reader open(int from, int to) {
        return new Reader(partitions == 1 ? runs.openOnce(same -> same) : runs.open(from, to, true), to);
    }

    private Reader loadCache(int from, int last) {
        PartitionCache loaded = PartitionCache.load(runs.open(from, last + 1, false), from, last + 1, runs.meter());
        synchronized (this) {
            cache = loaded;
            cacheWidth = loaded == null ? cacheWidth / 4 : Math.min(2 * cacheWidth, usualCacheWidth());
        }
        return loaded == null ? open(last, last + 1) : new Reader(loaded.open(last), last + 1);
    }

    /** Takes back a reader, whether or not its partition was read to the end. */
    public void giveBack(Reader reader) {
        Reader spare = reader;
        synchronized (this) {
            inUse--;
            if (reader.records.partition() + 1 < reader.end) {
                spare = idle;
                idle = reader;
            }
        }
        close(spare);
    }

    private static void close(@Nullable Reader reader) {
        if (reader != null) {
            reader.records.close();
        }
    }
}

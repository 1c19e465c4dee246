package io.ringsort.mapreduce.internal.task;

import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.collect.Collector;
import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.base.FailureWording;
import io.ringsort.mapreduce.internal.plan.Shuffle;

/**
 * Finds keys that a job's order ties and its hash parts. The job's own sort compares keys only within a partition, so this sorts
 * them once more, all together, each with the number of its partition as its value.
 */
public final class TieCheck implements AutoCloseable {
    private final Shuffle shuffle;
    private final SortBuffer keys;

    TieCheck(Shuffle shuffle, SortBuffer keys) {
        this.shuffle = shuffle;
        this.keys = keys;
    }

    /** Returns a way in for one thread, to close before {@link #finish}. */
    public Feed newFeed() {
        return new Feed(keys.newCollector());
    }

    /** Takes the keys of one thread. */
    public static final class Feed implements AutoCloseable {
        private final Collector collector;

        private Feed(Collector collector) {
            this.collector = collector;
        }

        void add(byte[] key, int offset, int length, int partition) {
            ByteSink out = collector.begin();
            out.write(key, offset, length);
            collector.endCheckedKey();
            out.writeInt(partition);
            collector.commit();
        }

        @Override
        public void close() {
            collector.close();
        }
    }

    /**
     * Throws if two of the keys tie, and are of different partitions.
     *
     * @param heartbeat runs for each key
     */
    public void finish(Runnable heartbeat) {
        try (RecordScanner records = new RecordScanner(keys.finish().openOnce(same -> same))) {
            records.enter(0);
            GroupScanner groups = new GroupScanner(records, shuffle.groupOrder());
            while (groups.nextGroup()) {
                RecordView first = groups.first();
                while (groups.hasMember()) {
                    heartbeat.run();
                    RecordView other = groups.take();
                    if (partitionOf(other) != partitionOf(first)) {
                        throw parted(keyOf(first), keyOf(other));
                    }
                }
            }
        }
    }

    private static int partitionOf(RecordView record) {
        return Bytes.getInt(record.array(), record.valueOffset());
    }

    private Object keyOf(RecordView record) {
        return new ByteSource().decode(shuffle.keys(), record.array(), record.keyOffset(), record.keyLength());
    }

    static JobException parted(Object key, Object other) {
        return new JobException(
                "the keys " + FailureWording.describeKey(key) + " and " + FailureWording.describeKey(other)
                        + " are equal in their order, but have different hashes, which divides a group among reducers; name the"
                        + " group with groupBy, call totalOrder(), set a partitioner, or give the codec a hash that equal keys share");
    }

    @Override
    public void close() {
        keys.close();
    }
}

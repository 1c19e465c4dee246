package io.ringsort.mapreduce.internal.task;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.codec.Codec;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.util.function.Supplier;

/**
 * Finds keys that are equal in a job's order but hash to different partitions. The job's own sort compares keys only
 * within a partition, so this sorts
 * them once more, all together, each with the number of its partition as its value.
 */
public final class TieCheck implements AutoCloseable {
    private final Codec<Object> codec;
    private final KeyOrder order;
    private final SortBuffer keys;

    public TieCheck(Codec<Object> codec, Supplier<KeyOrder> orders, Settings settings) {
        this.codec = codec;
        order = orders.get();
        keys = Engine.builder(orders.get(), settings).openBuffer();
    }

    /** Returns a writer for one thread, to close before {@link #finish}. */
    public KeyWriter newKeyWriter() {
        return new KeyWriter(keys.newCollector());
    }

    /** Takes the keys of one thread. */
    public static final class KeyWriter implements AutoCloseable {
        private final Collector collector;

        private KeyWriter(Collector collector) {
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
            GroupScanner groups = new GroupScanner(records, order);
            while (groups.nextGroup()) {
                RecordView first = groups.first();
                while (groups.hasMember()) {
                    heartbeat.run();
                    RecordView other = groups.take();
                    if (partitionOf(other) != partitionOf(first)) {
                        throw dividedGroup(keyOf(first), keyOf(other));
                    }
                }
            }
        }
    }

    private static int partitionOf(RecordView record) {
        return Bytes.getInt(record.array(), record.valueOffset());
    }

    private Object keyOf(RecordView record) {
        return new ByteSource().decode(codec, record.array(), record.keyOffset(), record.keyLength());
    }

    static JobException dividedGroup(Object key, Object other) {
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

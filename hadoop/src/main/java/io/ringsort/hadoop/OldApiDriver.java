package io.ringsort.hadoop;

import io.ringsort.buffer.internal.GroupKey;
import io.ringsort.buffer.internal.RecordView;
import io.ringsort.codec.internal.KeyOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Drives a combiner of the old API over keys with a built-in order. It finds groups by their bytes and deserializes one
 * key for each, where Hadoop's runner deserializes and compares the key of every record.
 */
final class OldApiDriver<K, V> implements JobCombiner.Driver<K, V> {
    private final JobConf job;
    private final Reporter reporter;
    private final Class<? extends Reducer<K, V, K, V>> combinerClass;
    private final GroupKey group;
    private final WireFormat.Reader<K> keys;
    private final WireFormat.Reader<V> values;

    @SuppressWarnings("unchecked") // Hadoop names the combiner class without its type arguments
    OldApiDriver(MapOutputCollector.Context context, KeyOrder grouping, WireFormat<K> keys, WireFormat<V> values)
            throws IOException {
        job = context.getJobConf();
        reporter = context.getReporter();
        combinerClass = (Class<? extends Reducer<K, V, K, V>>) job.getCombinerClass();
        group = new GroupKey(grouping);
        this.keys = keys.newReader();
        this.values = values.newReader();
    }

    @Override
    public void run(CombinerPort<K, V> port) throws IOException {
        try (Reducer<K, V, K, V> combiner = ReflectionUtils.newInstance(combinerClass, job)) {
            Groups groups = new Groups(port);
            RecordView record = port.record();
            for (K key = null; groups.nextGroup(); ) {
                key = keys.read(key, record.array(), record.keyOffset(), record.keyLength());
                combiner.reduce(key, groups, port, reporter);
            }
        }
    }

    /** The values of the current group. The reader is always one record ahead of the last value that was handed out. */
    private final class Groups implements Iterator<V> {
        private final CombinerPort<K, V> port;
        private final RecordView record;
        private @Nullable V value;
        private boolean more;
        private boolean inGroup;

        Groups(CombinerPort<K, V> port) {
            this.port = port;
            record = port.record();
            more = port.next();
        }

        /** Skips the values that the combiner left, and moves to the first record of the next group. */
        boolean nextGroup() {
            while (inGroup) {
                advance();
            }
            if (more) {
                group.set(record);
            }
            inGroup = more;
            return more;
        }

        private void advance() {
            more = port.next();
            inGroup = more && group.matches(record);
        }

        @Override
        public boolean hasNext() {
            return inGroup;
        }

        @Override
        public V next() {
            if (!inGroup) {
                throw new NoSuchElementException("iterate past last value");
            }
            V next;
            try {
                next = values.read(value, record.array(), record.valueOffset(), record.valueLength());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (next != value) { // skips the collector's write barrier in the usual case
                value = next;
            }
            port.countInput(1);
            advance();
            return next;
        }
    }
}

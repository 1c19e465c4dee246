package io.ringsort.hadoop.internal.combine;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.record.RecordView;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * What a combiner of the new API sees of one partition, read through {@link CombinerInput}. If it marks its values, the
 * superclass takes over from the current record on, so that marks and resets are Hadoop's own.
 */
final class CombinerContext<K, V> extends ReduceContextImpl<K, V, K, V> {
    private final CombinerPort<K, V> port;
    private final CombinerInput<K, V> groups;
    private final Resumed resumed;
    private final Values values = new Values();

    private @Nullable K key;
    private @Nullable V value;

    /** Whether {@link #value} is its group's first, and the iterator has yet to return it. */
    private boolean pending;

    /** The superclass's iterator, once it has taken over. */
    private ReduceContext.@Nullable ValueIterator<V> hadoops;

    CombinerContext(MapOutputCollector.Context task, CombinerPort<K, V> port, CombinerInput<K, V> groups)
            throws IOException, InterruptedException {
        this(task, port, groups, new Resumed(port, groups));
    }

    @SuppressWarnings("unchecked") // Hadoop names the classes and the comparator without their type arguments
    private CombinerContext(
            MapOutputCollector.Context task, CombinerPort<K, V> port, CombinerInput<K, V> groups, Resumed resumed)
            throws IOException, InterruptedException {
        super(
                task.getJobConf(),
                task.getMapTask().getTaskID(),
                resumed,
                null,
                port.inputCounter(),
                new Emitter<>(port),
                null,
                task.getReporter(),
                (RawComparator<K>) task.getJobConf().getCombinerKeyGroupingComparator(),
                port.keyClass(),
                port.valueClass());
        this.port = port;
        this.groups = groups;
        this.resumed = resumed;
    }

    @Override
    public boolean nextKey() throws IOException, InterruptedException {
        if (hadoops != null) {
            return super.nextKey();
        }
        while (groups.hasNext()) {
            value = groups.next();
        }
        return groups.hasRecord() && nextKeyValue();
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
        if (hadoops != null) {
            return super.nextKeyValue();
        }
        if (!groups.hasRecord()) {
            key = null;
            value = null;
            return false;
        }
        pending = !groups.hasNext() && groups.nextGroup();
        if (!pending) {
            groups.readKey();
        }
        key = groups.key();
        value = groups.next();
        return true;
    }

    @Override
    public @Nullable K getCurrentKey() {
        return hadoops != null ? super.getCurrentKey() : key;
    }

    @Override
    public @Nullable V getCurrentValue() {
        return hadoops != null ? super.getCurrentValue() : value;
    }

    @Override
    public Iterable<V> getValues() {
        return () -> values;
    }

    private ReduceContext.ValueIterator<V> handOver() throws IOException {
        if (hadoops == null) {
            try {
                hadoops = (ReduceContext.ValueIterator<V>) super.getValues().iterator();
                if (value != null) {
                    resumed.repeat(port.copyOf(groups.first(), value));
                    port.countInput(-1);
                    super.nextKeyValue();
                    if (!pending) {
                        hadoops.next();
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the combiner was interrupted");
            }
        }
        return hadoops;
    }

    private final class Values implements ReduceContext.ValueIterator<V> {
        @Override
        public boolean hasNext() {
            return hadoops != null ? hadoops.hasNext() : pending || groups.hasNext();
        }

        @Override
        public V next() {
            if (hadoops != null) {
                return hadoops.next();
            }
            if (!pending) {
                groups.readKey(); // as Hadoop does with each value
            }
            V next = pending ? requireNonNull(value) : groups.next();
            pending = false;
            if (next != value) { // skips the collector's write barrier in the usual case
                value = next;
            }
            return next;
        }

        @Override
        public void mark() throws IOException {
            handOver().mark();
        }

        @Override
        public void reset() throws IOException {
            handOver().reset();
        }

        @Override
        public void clearMark() throws IOException {
            if (hadoops != null) {
                hadoops.clearMark();
            }
        }

        @Override
        public void resetBackupStore() throws IOException {
            if (hadoops != null) {
                hadoops.resetBackupStore();
            }
        }
    }

    /** The superclass's input. Its first step, taken on construction, stays where the port is. */
    private static final class Resumed extends RawRecords {
        private final CombinerInput<?, ?> groups;
        private boolean started;
        private @Nullable RecordView repeated;

        Resumed(CombinerPort<?, ?> port, CombinerInput<?, ?> groups) {
            super(port);
            this.groups = groups;
        }

        /** Puts a record that was read already before the port's own. */
        void repeat(RecordView record) {
            repeated = record;
        }

        @Override
        RecordView current() {
            return repeated != null ? repeated : super.current();
        }

        @Override
        public boolean next() {
            boolean stays = !started || repeated != null;
            started = true;
            repeated = null;
            return stays ? groups.hasRecord() : super.next();
        }
    }

    private static final class Emitter<K, V> extends RecordWriter<K, V> {
        private final CombinerPort<K, V> port;

        Emitter(CombinerPort<K, V> port) {
            this.port = port;
        }

        @Override
        public void write(K key, V value) throws IOException {
            port.collect(key, value);
        }

        @Override
        public void close(TaskAttemptContext context) {}
    }
}

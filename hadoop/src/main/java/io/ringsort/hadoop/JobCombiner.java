package io.ringsort.hadoop;

import io.ringsort.buffer.internal.Combiner;
import io.ringsort.buffer.internal.RecordReader;
import io.ringsort.buffer.internal.RecordSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/** Runs a job's combiner class over each partition of a spill, one at a time as Hadoop does, and counts its records. */
final class JobCombiner<K, V> implements Combiner {
    /** Takes a combiner through its whole life cycle on one partition. */
    @FunctionalInterface
    interface Driver<K, V> {
        void run(CombinerPort<K, V> port) throws IOException, InterruptedException, ClassNotFoundException;
    }

    private final Driver<K, V> driver;
    private final CombinerPort<K, V> port;

    private JobCombiner(Driver<K, V> driver, CombinerPort<K, V> port) {
        this.driver = driver;
        this.port = port;
    }

    /** Returns null if the job has no combiner. */
    static <K, V> @Nullable JobCombiner<K, V> of(
            MapOutputCollector.Context context, WireFormat<K> keys, WireFormat<V> values)
            throws IOException, ClassNotFoundException {
        JobConf job = context.getJobConf();
        CombinerPort<K, V> port = new CombinerPort<>(keys, values);
        if (job.getCombinerClass() != null) {
            // Hadoop groups by comparing objects here, which only a built-in order is known to do as it does bytes.
            KeyOrder grouping = BuiltInOrders.find(job.getCombinerKeyGroupingComparator(), keys);
            if (grouping instanceof WordOrder && keys.isHadoopsOwn()) {
                return new JobCombiner<>(new OldApiDriver<>(context, grouping, keys, values), port);
            }
        }
        Task.CombinerRunner<K, V> runner = Task.CombinerRunner.create(
                job, context.getMapTask().getTaskID(), new InputCounter(port), context.getReporter(), null);
        return runner == null ? null : new JobCombiner<>(each -> runner.combine(new RawRecords(each), each), port);
    }

    @Override
    public void combine(RecordReader in, RecordSink out) {
        port.connect(in, out);
        try {
            driver.run(port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new IOException("the combiner was interrupted", e));
        } catch (ClassNotFoundException e) {
            throw new UncheckedIOException(new IOException(e));
        } finally {
            port.disconnect();
        }
    }

    @Override
    public boolean oneThread() {
        return true;
    }

    long inputRecords() {
        return port.inputRecords();
    }

    long outputRecords() {
        return port.outputRecords();
    }

    /** Stands in for the task's counter, which tests a string at each increment. */
    private static final class InputCounter extends Counters.Counter {
        private final CombinerPort<?, ?> port;

        InputCounter(CombinerPort<?, ?> port) {
            this.port = port;
        }

        @Override
        public void increment(long amount) {
            port.countInput(amount);
        }
    }

    /** The records as Hadoop's own runner takes them. */
    private static final class RawRecords implements RawKeyValueIterator {
        private final CombinerPort<?, ?> port;
        private final RecordReader record;
        private final DataInputBuffer key = new DataInputBuffer();
        private final DataInputBuffer value = new DataInputBuffer();

        RawRecords(CombinerPort<?, ?> port) {
            this.port = port;
            record = port.record();
        }

        @Override
        public boolean next() {
            return port.next();
        }

        @Override
        public DataInputBuffer getKey() {
            key.reset(record.array(), record.keyOffset(), record.keyLength());
            return key;
        }

        @Override
        public DataInputBuffer getValue() {
            value.reset(record.array(), record.valueOffset(), record.valueLength());
            return value;
        }

        @Override
        public Progress getProgress() {
            return new Progress();
        }

        @Override
        public void close() {}
    }
}

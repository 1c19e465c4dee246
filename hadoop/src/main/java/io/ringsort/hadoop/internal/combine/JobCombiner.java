package io.ringsort.hadoop.internal.combine;

import io.ringsort.buffer.internal.combine.Combiner;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordSink;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.hadoop.internal.record.BuiltInOrders;
import io.ringsort.hadoop.internal.record.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Runs a job's combiner class over each partition of a spill, one at a time as Hadoop does, and counts its records. */
public final class JobCombiner<K, V> implements Combiner {
    /** Takes a combiner through its whole life cycle on one partition. */
    @FunctionalInterface
    private interface Driver {
        void run() throws IOException, InterruptedException, ClassNotFoundException;
    }

    private final Driver driver;
    private final CombinerPort<K, V> port;

    private JobCombiner(Driver driver, CombinerPort<K, V> port) {
        this.driver = driver;
        this.port = port;
    }

    /** Returns null if the job has no combiner. */
    public static <K, V> @Nullable JobCombiner<K, V> of(
            MapOutputCollector.Context context, WireFormat<K> keys, WireFormat<V> values)
            throws IOException, ClassNotFoundException {
        JobConf job = context.getJobConf();
        CombinerPort<K, V> port = new CombinerPort<>(keys, values);
        Task.CombinerRunner<K, V> runner = Task.CombinerRunner.create(
                job, context.getMapTask().getTaskID(), port.inputCounter(), context.getReporter(), null);
        if (runner == null) {
            return null;
        }
        // The old API groups by comparing objects, which only a built-in order is known to do as it does bytes. The new
        // API shows each record's own key, which is the group's only if equal keys have equal bytes.
        boolean oldApi = job.getCombinerClass() != null;
        if (keys.isHadoopsOwn()
                && BuiltInOrders.find(job.getCombinerKeyGroupingComparator(), keys) instanceof WordOrder grouping
                && (oldApi || grouping.equalKeysHaveEqualBytes())) {
            CombinerInput<K, V> groups = new CombinerInput<>(port, grouping, keys, values);
            return new JobCombiner<>(
                    oldApi ? () -> runOldApi(context, port, groups) : () -> runNewApi(context, port, groups), port);
        }
        return new JobCombiner<>(() -> runner.combine(new RawRecords(port), port), port);
    }

    @SuppressWarnings("unchecked") // Hadoop names the combiner class without its type arguments
    private static <K, V> void runOldApi(
            MapOutputCollector.Context task, CombinerPort<K, V> port, CombinerInput<K, V> groups) throws IOException {
        JobConf job = task.getJobConf();
        try (Reducer<K, V, K, V> combiner = ReflectionUtils.newInstance(job.getCombinerClass(), job)) {
            groups.open();
            while (groups.nextGroup()) {
                combiner.reduce(groups.key(), groups, port, task.getReporter());
            }
        }
    }

    @SuppressWarnings("unchecked") // as above
    private static <K, V> void runNewApi(
            MapOutputCollector.Context task, CombinerPort<K, V> port, CombinerInput<K, V> groups)
            throws IOException, InterruptedException, ClassNotFoundException {
        groups.open();
        CombinerContext<K, V> context = new CombinerContext<>(task, port, groups);
        var combiner = (org.apache.hadoop.mapreduce.Reducer<K, V, K, V>)
                ReflectionUtils.newInstance(context.getCombinerClass(), task.getJobConf());
        combiner.run(new WrappedReducer<K, V, K, V>().getReducerContext(context));
    }

    @Override
    public void combine(RecordScanner in, RecordSink out) {
        port.connect(in, out);
        try {
            driver.run();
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

    public long inputRecords() {
        return port.inputRecords();
    }

    public long outputRecords() {
        return port.outputRecords();
    }
}

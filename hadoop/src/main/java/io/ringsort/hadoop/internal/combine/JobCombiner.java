package io.ringsort.hadoop.internal.combine;

import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordSink;
import io.ringsort.buffer.internal.spi.Combiner;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.hadoop.internal.record.BuiltInOrders;
import io.ringsort.hadoop.internal.record.SortPath;
import io.ringsort.hadoop.internal.record.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Runs a job's combiner class over each partition of a spill, and counts its records. */
public final class JobCombiner<K, V> implements Combiner {
    /** Takes a combiner through its whole life cycle on one partition. */
    @FunctionalInterface
    private interface Driver {
        void run() throws IOException, InterruptedException, ClassNotFoundException;
    }

    /** What one thread at a time combines with. */
    private record Runner<K, V>(Driver driver, CombinerPort<K, V> port) {}

    private final MapOutputCollector.Context context;
    private final WireFormat<K> keys;
    private final WireFormat<V> values;

    /** There are several only if the combiner is said to be thread-safe. */
    private final List<Runner<K, V>> runners = new CopyOnWriteArrayList<>();

    private final Queue<Runner<K, V>> idle = new ConcurrentLinkedQueue<>();

    private JobCombiner(
            MapOutputCollector.Context context, WireFormat<K> keys, WireFormat<V> values, Runner<K, V> first) {
        this.context = context;
        this.keys = keys;
        this.values = values;
        runners.add(first);
        idle.add(first);
    }

    /** Returns null if the job has no combiner. */
    public static <K, V> @Nullable JobCombiner<K, V> of(
            MapOutputCollector.Context context, WireFormat<K> keys, WireFormat<V> values)
            throws IOException, ClassNotFoundException {
        Runner<K, V> first = newRunner(context, keys, values);
        return first == null ? null : new JobCombiner<>(context, keys, values, first);
    }

    private static <K, V> @Nullable Runner<K, V> newRunner(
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
            return new Runner<>(
                    oldApi ? () -> runOldApi(context, port, groups) : () -> runNewApi(context, port, groups), port);
        }
        // A registered comparator has one instance, and Hadoop's way of comparing its bytes decodes into that.
        RawComparator<?> comparator = job.getCombinerKeyGroupingComparator();
        Object turn = SortPath.decodesWritables(comparator) ? comparator : new Object();
        return new Runner<>(
                () -> {
                    synchronized (turn) {
                        runner.combine(new RawRecords(port), port);
                    }
                },
                port);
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
        try {
            Runner<K, V> runner = takeRunner();
            runner.port().connect(in, out);
            try {
                runner.driver().run();
            } finally {
                runner.port().disconnect();
            }
            idle.add(runner);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new IOException("the combiner was interrupted", e));
        } catch (ClassNotFoundException e) {
            throw new UncheckedIOException(new IOException(e));
        }
    }

    private Runner<K, V> takeRunner() throws IOException, ClassNotFoundException {
        Runner<K, V> runner = idle.poll();
        if (runner == null) {
            runner = Objects.requireNonNull(newRunner(context, keys, values));
            runners.add(runner);
        }
        return runner;
    }

    public long inputRecords() {
        return runners.stream()
                .mapToLong(runner -> runner.port().inputRecords())
                .sum();
    }

    public long outputRecords() {
        return runners.stream()
                .mapToLong(runner -> runner.port().outputRecords())
                .sum();
    }
}

package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.keys.SortKeyHash;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.output.TaskOutput;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import io.ringsort.mapreduce.internal.plan.Partitioning;
import io.ringsort.mapreduce.internal.plan.Partitions;
import io.ringsort.mapreduce.internal.plan.Shuffle;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One attempt at a map task: read, map, then partition and encode, or in a map-only job write. */
public abstract class MapTask extends MapScope {
    final TaskOutput output;
    final TaskCounters.Cell outputRecords = counters.get(StandardCounter.MAP_OUTPUT_RECORDS);

    /**
     * Where the records of a job with reducers go.
     *
     * @param ties takes every key, if the runner checks each map task's keys alone
     */
    public record Destination(
            Shuffle shuffle, Partitions partitions, Collector sink, TieCheck.@Nullable KeyWriter ties) {}

    private MapTask(JobPlan.Input input, MapSplit split, TaskOutput output, TaskHost host, CacheFiles cacheFiles) {
        super(input, split, host, cacheFiles);
        this.output = output;
    }

    /**
     * Runs the attempt on this thread, and returns its output to commit. If it throws, it has aborted.
     *
     * @param to null in a map-only job
     */
    public static TaskOutput run(
            JobPlan.Input input,
            MapSplit split,
            TaskOutput output,
            TaskHost host,
            CacheFiles cacheFiles,
            @Nullable Destination to) {
        MapTask task = to == null
                ? new Writing(input, split, output, host, cacheFiles)
                : new Shuffling(input, split, output, host, cacheFiles, to);
        try {
            task.counters.get(StandardCounter.TOTAL_LAUNCHED_MAPS).add(1);
            task.open();
            task.runMapper();
            task.stage = "to finish its output";
            output.close();
            return output;
        } catch (Throwable e) {
            JobException failure = task.failure("task " + output.task(), e);
            output.abort(failure);
            throw failure;
        } finally {
            task.end();
        }
    }

    abstract void open() throws IOException;

    @Override
    final void write(NamedOutput<?, ?> named, Object key, Object value) throws IOException {
        output.write(named, key, value, this);
    }

    private static final class Writing extends MapTask {
        private @Nullable RecordWriter<Object, Object> writer;

        Writing(JobPlan.Input input, MapSplit split, TaskOutput output, TaskHost host, CacheFiles cacheFiles) {
            super(input, split, output, host, cacheFiles);
        }

        @Override
        void open() throws IOException {
            writer = output.openMain(this);
        }

        @Override
        void write(Object key, Object value) throws IOException {
            host.checkCancelled();
            requireNonNull(writer).write(key, value);
            outputRecords.add(1);
        }
    }

    private static final class Shuffling extends MapTask {
        private final Destination to;
        private final Collector sink;
        private final Codec<Object> keys;
        private final Codec<Object> values;
        private final int reducers;

        /** Whether the partition is found here, and not by the engine. */
        private final boolean partitions;

        private final boolean counts;

        private final @Nullable Partitioner<Object, Object> partitioner;
        private final @Nullable SortKeyHash<Object> sortKeys;
        private final TieCheck.@Nullable KeyWriter ties;
        private final TaskCounters.Cell outputBytes = counters.get(StandardCounter.MAP_OUTPUT_BYTES);
        private @Nullable KeyRanges ranges;

        Shuffling(
                JobPlan.Input input,
                MapSplit split,
                TaskOutput output,
                TaskHost host,
                CacheFiles cacheFiles,
                Destination to) {
            super(input, split, output, host, cacheFiles);
            this.to = to;
            sink = to.sink();
            keys = to.shuffle().guardedKeys();
            values = to.shuffle().values();
            reducers = to.partitions().count();
            partitioner = to.shuffle().partitioner();
            sortKeys = to.partitions().partitioning() == Partitioning.SORT_KEY
                    ? to.shuffle().newSortKeyHash()
                    : null;
            ties = to.ties();
            partitions = reducers > 1 && to.shuffle().partitionerOfBytes(to.partitions()) == null;
            counts = !partitions && Codecs.TEXT.equals(keys) && Codecs.LONG.equals(values);
        }

        @Override
        void open() {
            if (to.partitions().partitioning() == Partitioning.RANGES) {
                ranges = new KeyRanges(to.shuffle(), to.partitions().boundaries());
            }
        }

        @Override
        void write(Object key, Object value) {
            if (counts && key instanceof Text text && value instanceof Long count && sink.tryAddCount(text, count)) {
                outputBytes.add(1L + text.length() + Long.BYTES);
            } else {
                encode(key, value);
            }
            outputRecords.add(1);
        }

        private void encode(Object key, Object value) {
            requireNonNull(key, "a mapper emitted a null key");
            requireNonNull(value, "a mapper emitted a null value");
            ByteSink out = sink.begin();
            sink.admits(key); // always true in a job; it lets the order take its sort key from the object
            int start = out.length();
            out.encode(keys, key);
            int keyLength = out.length() - start;
            int partition = partitions ? partition(key, value, out.array(), start, keyLength) : 0;
            sink.endCheckedKey();
            int valueStart = out.length();
            out.encode(values, value);
            outputBytes.add((long) keyLength + out.length() - valueStart);
            sink.commit(partition);
        }

        private int partition(Object key, Object value, byte[] encoded, int offset, int length) {
            if (ranges != null) {
                return ranges.find(encoded, offset, length);
            }
            if (sortKeys != null) {
                return sortKeys.hash(key, encoded, offset, length) % reducers;
            }
            if (partitioner == null) {
                int partition = (keys.hash(key) & Integer.MAX_VALUE) % reducers;
                if (ties != null) {
                    ties.add(encoded, offset, length, partition);
                }
                return partition;
            }
            int partition = partitioner.partition(key, value, reducers);
            if (partition < 0 || partition >= reducers) {
                throw new JobException("the partitioner sent key " + FailureWording.describeKey(key) + " to partition "
                        + partition + ", but " + reducers + " reducers have only 0 to " + (reducers - 1));
            }
            return partition;
        }
    }
}

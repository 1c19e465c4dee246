package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.collect.Collector;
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
import io.ringsort.mapreduce.internal.base.FailureWording;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import io.ringsort.mapreduce.internal.plan.Partitioning;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One attempt at a map task: read, map, then partition and encode, or in a map-only job write. */
public final class MapTask {
    private MapTask() {}

    /**
     * Runs the attempt on this thread, and returns its output to commit. If it throws, it has aborted.
     *
     * @param attempt differs between the attempts at one task, and can be part of a file's name
     * @param sink takes the records for the reducers; null in a map-only job
     */
    public static TaskOutput run(
            Submission job, MapSplit split, int number, String attempt, TaskHost host, @Nullable Collector sink) {
        Attempt scope = sink == null
                ? new Writing(job, host, split, number, attempt)
                : new Shuffling(job, host, split, number, attempt, sink);
        try {
            scope.counters.get(StandardCounter.TOTAL_LAUNCHED_MAPS).add(1);
            scope.open();
            scope.runMapper();
            scope.stage("to finish its output");
            scope.output.close();
            return scope.output;
        } catch (Throwable e) {
            JobException failure = scope.failure("task " + scope.output.task(), e);
            scope.output.abort(failure);
            throw failure;
        } finally {
            scope.end();
            scope.counters.publish(host);
        }
    }

    private abstract static class Attempt extends MapScope {
        final TaskOutput output;
        final TaskCounters.Cell outputRecords = counters.get(StandardCounter.MAP_OUTPUT_RECORDS);

        Attempt(Submission job, TaskHost host, MapSplit split, int number, String attempt) {
            super(job, host, split);
            output = new TaskOutput(this, 'm', number, attempt);
        }

        void open() throws IOException {}

        @Override
        final void write(NamedOutput<?, ?> named, Object key, Object value) throws IOException {
            output.write(named, key, value);
        }
    }

    private static final class Writing extends Attempt {
        private @Nullable RecordWriter<Object, Object> writer;

        Writing(Submission job, TaskHost host, MapSplit split, int number, String attempt) {
            super(job, host, split, number, attempt);
        }

        @Override
        void open() throws IOException {
            writer = output.openMain();
        }

        @Override
        void write(Object key, Object value) throws IOException {
            host.checkCancelled();
            requireNonNull(writer).write(key, value);
            outputRecords.add(1);
        }
    }

    private static final class Shuffling extends Attempt {
        private final Collector sink;
        private final Codec<Object> keys;
        private final Codec<Object> values;
        private final int reducers;

        /** Whether the partition is found here, and not by the engine. */
        private final boolean partitions;

        private final boolean counts;

        private final @Nullable Partitioner<Object, Object> partitioner;
        private final @Nullable SortKeyHash<Object> sortKeys;
        private final TieCheck.@Nullable Feed ties;
        private final TaskCounters.Cell outputBytes = counters.get(StandardCounter.MAP_OUTPUT_BYTES);
        private @Nullable KeyRanges ranges;

        Shuffling(Submission job, TaskHost host, MapSplit split, int number, String attempt, Collector sink) {
            super(job, host, split, number, attempt);
            this.sink = sink;
            keys = job.shuffle().keys();
            values = job.shuffle().values();
            reducers = job.reducers();
            partitioner = job.shuffle().partitioner();
            sortKeys =
                    job.partitioning() == Partitioning.SORT_KEY ? job.shuffle().newSortKeyHash() : null;
            ties = host.tieFeed();
            partitions = reducers > 1 && job.shuffle().partitionerOfBytes(job.partitioning(), reducers) == null;
            counts = !partitions && Codecs.TEXT.equals(keys) && Codecs.LONG.equals(values);
        }

        @Override
        void open() {
            if (job.partitioning() == Partitioning.RANGES) {
                ranges = new KeyRanges(job.shuffle(), job.boundaries());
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
            int start = out.length();
            sink.admits(key); // a job has no limit, but its order can then use the object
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

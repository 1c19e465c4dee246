package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.internal.output.TaskOutput;
import io.ringsort.mapreduce.internal.plan.Partitioning;
import io.ringsort.mapreduce.internal.plan.Shuffle;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One attempt at a reduce task: group, reduce, write. */
public final class ReduceTask extends ReduceScope {
    private final TaskOutput output;
    private final TaskCounters.Cell outputRecords = counters.get(StandardCounter.REDUCE_OUTPUT_RECORDS);
    private @Nullable RecordWriter<Object, Object> writer;

    public ReduceTask(TaskOutput output, TaskHost host, CacheFiles cacheFiles) {
        super(host, cacheFiles);
        this.output = output;
    }

    /**
     * Runs the attempt on the thread that made it, and returns its output to commit. If it throws, it has aborted.
     *
     * @param ties takes a key of each group, if the runner checks all partitions together
     */
    public TaskOutput run(
            Shuffle shuffle, Partitioning partitioning, RecordScanner records, TieCheck.@Nullable KeyWriter ties) {
        try {
            counters.get(StandardCounter.TOTAL_LAUNCHED_REDUCES).add(1);
            writer = output.openMain(this);
            ReducerInput input = new ReducerInput(
                    this,
                    records,
                    shuffle.keys(),
                    shuffle.values(),
                    shuffle.groupOrder(),
                    counters.get(StandardCounter.REDUCE_INPUT_RECORDS));
            if (partitioning == Partitioning.CHECKED_HASH) {
                input.checkTies(ties);
            }
            if (shuffle.hasGroupingComparator()) {
                input.checkGroupsAreContiguous(shuffle.groupOrder());
            }
            runReducer(shuffle.reducers().get(), input, counters.get(StandardCounter.REDUCE_INPUT_GROUPS));
            stage = "to finish its output";
            output.close();
            return output;
        } catch (Throwable e) {
            JobException failure = failure("task " + output.task(), e);
            output.abort(failure);
            throw failure;
        } finally {
            end();
        }
    }

    @Override
    void write(Object key, Object value) throws IOException {
        host.checkCancelled();
        requireNonNull(writer).write(key, value);
        outputRecords.add(1);
    }

    @Override
    void write(NamedOutput<?, ?> named, Object key, Object value) throws IOException {
        output.write(named, key, value, this);
    }
}

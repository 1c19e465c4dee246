package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.internal.plan.Partitioning;
import io.ringsort.mapreduce.internal.plan.Shuffle;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One attempt at a reduce task: group, reduce, write. */
public final class ReduceTask extends ReduceScope {
    private final TaskOutput output;
    private final TaskCounters.Cell outputRecords = counters.get(StandardCounter.REDUCE_OUTPUT_RECORDS);
    private @Nullable RecordWriter<Object, Object> writer;

    private ReduceTask(Submission job, int partition, String attempt, TaskHost host) {
        super(job, host);
        output = new TaskOutput(this, 'r', partition, attempt);
    }

    /**
     * Runs the attempt on this thread, and returns its output to commit. If it throws, it has aborted.
     *
     * @param attempt differs between the attempts at one task, and can be part of a file's name
     */
    public static TaskOutput run(Submission job, int partition, String attempt, TaskHost host, RecordScanner records) {
        ReduceTask task = new ReduceTask(job, partition, attempt, host);
        try {
            task.reduce(records);
            return task.output;
        } catch (Throwable e) {
            JobException failure = task.failure("task " + task.output.task(), e);
            task.output.abort(failure);
            throw failure;
        } finally {
            task.end();
            task.counters.publish(host);
        }
    }

    private void reduce(RecordScanner records) throws Exception {
        counters.get(StandardCounter.TOTAL_LAUNCHED_REDUCES).add(1);
        writer = output.openMain();
        Shuffle shuffle = job.shuffle();
        ReducerInput input = new ReducerInput(
                this, records, shuffle.groupOrder(), counters.get(StandardCounter.REDUCE_INPUT_RECORDS));
        if (job.partitioning() == Partitioning.CHECKED_HASH) {
            input.watchForTies(host.tieFeed());
        }
        if (shuffle.hasGroupingComparator()) {
            input.watchForReturns(shuffle.groupOrder());
        }
        runReducer(shuffle.reducers().get(), input, counters.get(StandardCounter.REDUCE_INPUT_GROUPS));
        stage("to finish its output");
        output.close();
    }

    @Override
    void write(Object key, Object value) throws IOException {
        host.checkCancelled();
        requireNonNull(writer).write(key, value);
        outputRecords.add(1);
    }

    @Override
    void write(NamedOutput<?, ?> named, Object key, Object value) throws IOException {
        output.write(named, key, value);
    }
}

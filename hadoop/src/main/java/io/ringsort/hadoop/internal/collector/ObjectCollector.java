package io.ringsort.hadoop.internal.collector;

import io.ringsort.buffer.RingsortException;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.hadoop.internal.combine.JobCombiner;
import io.ringsort.hadoop.internal.record.SortPath;
import io.ringsort.hadoop.internal.record.WireFormat;
import io.ringsort.hadoop.internal.task.TaskReport;
import io.ringsort.hadoop.internal.task.TaskSort;
import io.ringsort.hadoop.internal.task.TaskThreads;
import java.io.IOException;
import java.lang.ref.Reference;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.jspecify.annotations.Nullable;

/**
 * Puts a Hadoop job's records into its task's sort. The task's own thread has a writer to itself and takes no lock. Any
 * other threads, such as those of a multithreaded mapper, take turns at a second one.
 */
public final class ObjectCollector<K, V> implements TaskSort.Client {
    private final int partitions;
    private final SortPath path;
    private final @Nullable JobCombiner<K, V> combiner;
    private final Thread taskThread = Thread.currentThread();
    private final ObjectWriter<K, V> own;

    /** Its monitor is held to add to it, and to flush. */
    private final ObjectWriter<K, V> shared;

    private final TaskSort sort;

    private ObjectCollector(MapOutputCollector.Context context, Object holder)
            throws IOException, ClassNotFoundException {
        JobConf job = context.getJobConf();
        WireFormat<K> keys = WireFormat.of(job.getMapOutputKeyClass(), job);
        WireFormat<V> values = WireFormat.of(job.getMapOutputValueClass(), job);
        partitions = job.getNumReduceTasks();
        path = SortPath.choose(job, keys);
        combiner = JobCombiner.of(context, keys, values);
        own = new ObjectWriter<>(keys, values, partitions, () -> buffer().collector());
        shared = new ObjectWriter<>(keys, values, partitions, () -> buffer().newCollector());
        sort = new TaskSort(context, this, holder); // last, since it must be closed
    }

    /** Opens a sort that is closed at the latest once nobody can reach {@code holder}, the object that Hadoop holds. */
    public static <K, V> ObjectCollector<K, V> open(MapOutputCollector.Context context, Object holder)
            throws IOException, ClassNotFoundException {
        try {
            return new ObjectCollector<>(context, holder);
        } catch (RingsortException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private SortBuffer buffer() {
        return sort.buffer();
    }

    public void collect(K key, V value, int partition) throws IOException {
        if (Thread.currentThread() == taskThread) {
            own.add(key, value, partition);
        } else {
            collectShared(key, value, partition);
        }
    }

    private void collectShared(K key, V value, int partition) throws IOException {
        refuseCallback();
        synchronized (shared) {
            shared.add(key, value, partition);
        }
    }

    /** The thread that holds the lock may be waiting for the very work that such a call comes from. */
    private void refuseCallback() throws IOException {
        if (TaskThreads.isCurrent() || Thread.holdsLock(shared) || (Thread.currentThread() == taskThread && own.busy)) {
            throw ObjectWriter.calledBack();
        }
    }

    /** Writes the task's output, and keeps {@code holder} from the garbage collector meanwhile. */
    public void flush(Object holder) throws IOException {
        refuseCallback();
        synchronized (shared) {
            own.busy = true;
            try {
                sort.flush(shared::close);
            } finally {
                own.busy = false;
                Reference.reachabilityFence(holder);
            }
        }
    }

    public void close() throws IOException {
        sort.close();
    }

    @Override
    public String path() {
        return path.description();
    }

    @Override
    public Engine.Builder engine(Settings settings) {
        Engine.Builder engine = Engine.builder(path.order(), settings)
                .partitions(partitions)
                .callbacks(CallbackPolicy.ONE_AT_A_TIME); // as on the stock buffer's spill thread
        return combiner == null ? engine : engine.combiner(combiner);
    }

    @Override
    public TaskReport.Tally tally(EngineStatistics figures) {
        return new TaskReport.Tally(
                own.records() + shared.records(),
                combiner == null ? 0 : combiner.inputRecords(),
                combiner == null ? 0 : combiner.outputRecords());
    }
}

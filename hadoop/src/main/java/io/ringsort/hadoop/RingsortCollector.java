package io.ringsort.hadoop;

import io.ringsort.buffer.RingsortException;
import io.ringsort.hadoop.internal.collector.ObjectFeed;
import java.io.IOException;
import java.lang.ref.Reference;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.jspecify.annotations.Nullable;

/**
 * Sorts, combines and spills the output of a Hadoop map task with Ringsort's engine, in place of the stock buffer. A job
 * only names it; Hadoop makes the instances and calls them.
 *
 * <pre>-Dmapreduce.job.map.output.collector.class=io.ringsort.hadoop.RingsortCollector</pre>
 *
 * <p>It holds native memory, threads and spill files from {@link #init} until {@link #flush} or {@link #close} ends,
 * whether or not that succeeds. Both may be called again.
 *
 * @param <K> the map output key class
 * @param <V> the map output value class
 */
public final class RingsortCollector<K, V> implements MapOutputCollector<K, V> {
    private @Nullable ObjectFeed<K, V> feed;

    /** Creates a collector that holds nothing yet. */
    public RingsortCollector() {}

    /**
     * Reads the job's settings and reserves the buffer.
     *
     * @throws IOException if a setting is refused; Hadoop then tries the next collector that the job lists
     */
    @Override
    public void init(Context context) throws IOException, ClassNotFoundException {
        if (feed != null) {
            throw new IOException("the collector has been initialized already");
        }
        try {
            feed = new ObjectFeed<>(context, this);
        } catch (RingsortException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Copies a record into the buffer, so the caller may reuse both objects. Several threads may call it at once. */
    @Override
    public void collect(K key, V value, int partition) throws IOException {
        feed().collect(key, value, partition);
    }

    /** Writes the task's output for the shuffle. After a failure there is none, and every call throws that failure. */
    @Override
    public void flush() throws IOException {
        try {
            feed().flush();
        } finally {
            Reference.reachabilityFence(this); // the sort of a collector that nobody holds is closed
        }
    }

    /** Drops whatever has not been flushed. Any thread may call it. */
    @Override
    public void close() throws IOException {
        if (feed != null) {
            feed.sort().close();
        }
    }

    private ObjectFeed<K, V> feed() throws IOException {
        ObjectFeed<K, V> initialized = feed;
        if (initialized == null) {
            throw new IOException("the collector has not been initialized");
        }
        return initialized;
    }
}

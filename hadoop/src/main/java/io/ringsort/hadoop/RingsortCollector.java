package io.ringsort.hadoop;

import io.ringsort.hadoop.internal.collector.ObjectCollector;
import java.io.IOException;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.util.VersionInfo;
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
 * <p>Like Hadoop, it takes the container's size from {@code mapreduce.map.resource.memory-mb} or {@code .memory}, else
 * {@code mapreduce.map.memory.mb}, else {@code -Xmx}, and prefers {@code mapreduce.map.resource.vcores} to
 * {@code mapreduce.map.cpu.vcores}. An uber task is fitted to the application master's container. Hadoop's local runner
 * has none, so nothing shrinks there.
 *
 * <p>It differs from the stock buffer in these small ways:
 *
 * <ul>
 *   <li>Spills are checksummed blocks that only their owner can read, not IFiles. A failure names the file.
 *   <li>A compressed {@code file.out} has the same records in other blocks.
 *   <li>Counters are up to a second behind while the task runs.
 *   <li>A record larger than the buffer also skips the combiner in its spill, but it passes through the heap, and
 *       {@code MAP_OUTPUT_BYTES} counts it like any other.
 *   <li>The combiner runs on any of the sort's threads, and the final merge does not set it up for empty partitions.
 *   <li>A serializer that throws leaves no part of a record, and the mapper may go on.
 *   <li>A serializer, comparator or combiner that calls the collector gets an {@code IOException}.
 * </ul>
 *
 * @param <K> the map output key class
 * @param <V> the map output value class
 */
public final class RingsortCollector<K, V> implements MapOutputCollector<K, V> {
    // Hadoop goes on to its next collector after an exception, but an error fails the task, and so does a listed class
    // that cannot be loaded. So this class alone is compiled for Java 8, and the JVM loads no other of ours before its
    // use.
    private static final int OLDEST_JAVA = 17;

    private @Nullable ObjectCollector<K, V> plugin;

    /** Creates a collector that holds nothing yet. */
    public RingsortCollector() {}

    /**
     * Reads the job's settings and reserves the buffer.
     *
     * @throws IOException if a setting is refused, Java is older than 17, or Hadoop lacks something that Ringsort needs;
     *     Hadoop then tries the next collector that the job lists
     */
    @Override
    public void init(Context context) throws IOException, ClassNotFoundException {
        if (plugin != null) {
            throw new IOException("the collector has been initialized already");
        }
        String java = System.getProperty("java.specification.version").replaceFirst("^1\\.", "");
        if (Integer.parseInt(java) < OLDEST_JAVA) {
            throw refusal("Ringsort needs Java " + OLDEST_JAVA + " or later, and this task runs on Java " + java);
        }
        try {
            plugin = ObjectCollector.open(context, this);
        } catch (LinkageError e) {
            throw refusal("Ringsort cannot run on this Hadoop " + VersionInfo.getVersion() + ": " + e
                    + (e.getCause() instanceof RuntimeException ? ": " + e.getCause() : ""));
        }
    }

    /** Hadoop logs it in every map task, where a stack trace would look like a crash. */
    private static IOException refusal(String reason) {
        IOException refusal = new IOException(reason);
        refusal.setStackTrace(new StackTraceElement[0]);
        return refusal;
    }

    /** Copies a record into the buffer, so the caller may reuse both objects. Several threads may call it at once. */
    @Override
    public void collect(K key, V value, int partition) throws IOException {
        plugin().collect(key, value, partition);
    }

    /** Writes the task's output for the shuffle. After a failure there is none, and every call throws that failure. */
    @Override
    public void flush() throws IOException {
        plugin().flush(this);
    }

    /** Drops whatever has not been flushed. Any thread may call it. */
    @Override
    public void close() throws IOException {
        if (plugin != null) {
            plugin.close();
        }
    }

    private ObjectCollector<K, V> plugin() throws IOException {
        ObjectCollector<K, V> initialized = plugin;
        if (initialized == null) {
            throw new IOException("the collector has not been initialized");
        }
        return initialized;
    }
}

package io.ringsort.hadoop.internal.collector;

import io.ringsort.buffer.RingsortException;
import java.io.IOException;
import java.lang.ref.Reference;
import org.apache.hadoop.mapred.MapOutputCollector;

/** All that {@code RingsortCollector} touches of the rest, once it knows that Java is new enough to load it. */
public final class Plugin<K, V> {
    private final ObjectFeed<K, V> feed;

    public Plugin(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
        try {
            feed = new ObjectFeed<>(context, this);
        } catch (RingsortException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    public void collect(K key, V value, int partition) throws IOException {
        feed.collect(key, value, partition);
    }

    public void flush() throws IOException {
        try {
            feed.flush();
        } finally {
            Reference.reachabilityFence(this); // the sort of a plugin that nobody holds is closed
        }
    }

    public void close() throws IOException {
        feed.sort().close();
    }
}

package io.ringsort.buffer.internal.spi;

import io.ringsort.codec.Codec;
import io.ringsort.codec.internal.ByteSink;
import java.util.Objects;

/** Takes records of partition 0 whose keys are at hand as objects. A record that is never committed leaves no trace. */
public interface ObjectSink {
    /** Starts a record, and returns where to write it. */
    ByteSink begin();

    /** Shows the record's key before it is written. Returns false if the sort does not want the record. */
    boolean admits(Object key);

    /** Ends the key, and refuses one that is not in the format of a built-in order. */
    void endCheckedKey();

    void commit();

    default <K, V> void add(Codec<K> keys, K key, Codec<V> values, V value) {
        Objects.requireNonNull(key, "key");
        Objects.requireNonNull(value, "value");
        ByteSink record = begin();
        if (admits(key)) {
            record.encode(keys, key);
            endCheckedKey();
            record.encode(values, value);
            commit();
        }
    }
}

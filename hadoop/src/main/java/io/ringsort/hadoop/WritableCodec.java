package io.ringsort.hadoop;

import io.ringsort.codec.Codec;
import io.ringsort.hadoop.internal.format.Writables;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;

/**
 * Makes the codec of any {@link Writable}, for a job or a sorter.
 *
 * <p>Keys sort by the comparator that Hadoop has registered for their class, or else by {@code compareTo}. Those of Hadoop's
 * own plain Writables take the radix path. They are partitioned by {@code hashCode}, so they reach the reducers that Hadoop would
 * send them to; a class that does not override it is partitioned by its bytes. Each object that is read is new, and yours to keep.
 *
 * <p>{@code TextOutput} knows a Writable only by {@code toString()}. To keep the bytes of Hadoop's {@code Text}, or to
 * leave out a {@code NullWritable}, write with Hadoop's {@code TextOutputFormat}.
 */
public final class WritableCodec {
    private WritableCodec() {}

    /**
     * Returns the codec for objects of exactly the class {@code type}.
     *
     * @throws IllegalArgumentException if it has no constructor that takes nothing
     */
    public static <T extends Writable> Codec<T> of(Class<T> type) {
        return of(type, new Configuration());
    }

    /** As above, for a class or a comparator that is {@code Configurable}. It copies {@code conf}. */
    public static <T extends Writable> Codec<T> of(Class<T> type, Configuration conf) {
        return new Writables<>(type, conf);
    }
}

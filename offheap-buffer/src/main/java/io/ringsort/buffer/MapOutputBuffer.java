package io.ringsort.buffer;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.SortHandle;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts records of bytes by partition and key, in a ring of native memory that spills to disk. Equal keys keep their
 * order, and nothing is allocated for a record.
 *
 * <pre>{@code
 * try (MapOutputBuffer buffer = MapOutputBuffer.builder(RawComparators.UNSIGNED).partitions(16).open()) {
 *     buffer.collect(key, value, 3);
 *     RecordCursor records = buffer.flush().partition(3);
 *     while (records.next()) {
 *         consume(records.key(), records.value());
 *     }
 * }
 * }</pre>
 *
 * <p>{@link #collect} and {@link #flush} belong to one thread at a time, and a call that overlaps another is refused. {@link #statistics} and {@link #close} may be
 * called from any. After a failure, every call but those two throws that first failure again.
 *
 * <p>The comparator and the combiner are called one at a time, by a thread that is in a call on this buffer or its output. {@link
 * SortSettings#threadSafe} lifts that, and a {@link SortPool} may also call them from its own threads.
 */
public final class MapOutputBuffer implements AutoCloseable {
    private final SortBuffer buffer;
    private final SortHandle handle;
    private final Collector collector;
    private final int partitions;

    private MapOutputBuffer(SortBuffer buffer, SortHandle handle, int partitions) {
        this.buffer = buffer;
        this.handle = handle;
        this.partitions = partitions;
        collector = buffer.collector();
    }

    /** Starts to describe a buffer whose keys sort by {@code order}. */
    public static Builder builder(RawComparator order) {
        return new Builder(KeyOrder.of(Objects.requireNonNull(order, "order")));
    }

    /**
     * Copies in a record: all of {@code key} and all of {@code value}, together at most 1 GiB. A record that is refused
     * leaves the buffer as it was.
     *
     * @throws IllegalArgumentException if there is no such partition
     * @throws io.ringsort.codec.CodecException if the record is too large, or the key is not in the order's format
     */
    public void collect(DirectBuffer key, DirectBuffer value, int partition) {
        collect(key, 0, key.capacity(), value, 0, value.capacity(), partition);
    }

    /** As {@link #collect(DirectBuffer, DirectBuffer, int)}, for a range of each buffer. */
    public void collect(
            DirectBuffer key,
            int keyOffset,
            int keyLength,
            DirectBuffer value,
            int valueOffset,
            int valueLength,
            int partition) {
        if ((long) keyLength + valueLength > ByteSink.MAX_RECORD_BYTES) {
            throw ByteSink.tooLarge((long) keyLength + valueLength);
        }
        collector.lock();
        try {
            ByteSink record = collector.begin();
            record.write(key, keyOffset, keyLength);
            collector.endCheckedKey();
            record.write(value, valueOffset, valueLength);
            collector.commit(partition);
        } finally {
            collector.unlock();
            handle.keepOpen();
        }
    }

    /**
     * Ends collecting, and returns the sorted records. They can be read until this buffer is closed.
     *
     * @throws IllegalStateException if it was called before
     */
    public MapOutput flush() {
        return new MapOutput(buffer.finish(), handle, partitions);
    }

    /** Returns what has been done so far. It still works after {@link #close}. */
    public SortStatistics statistics() {
        return buffer.statistics();
    }

    /**
     * Stops all work, then frees the memory and deletes the spill files. Calls under way in other threads throw {@link
     * IllegalStateException}, and this waits for them to leave. Closing again only retries what could not be released.
     */
    @Override
    public void close() {
        handle.close();
    }

    /** Describes a buffer. It holds no resources, and can open any number of buffers. */
    public static final class Builder {
        private final KeyOrder order;
        private int partitions = 1;
        private SortSettings settings = SortSettings.defaults();
        private @Nullable RawCombiner combiner;

        private Builder(KeyOrder order) {
            this.order = order;
        }

        /** Sets the number of partitions: 1 to 16,777,216, by default 1. */
        public Builder partitions(int partitions) {
            this.partitions = Engine.checkPartitions(partitions);
            return this;
        }

        /** Folds the values of equal keys in a partition, so that each key comes out once: the first one collected. */
        public Builder combine(RawCombiner combiner) {
            this.combiner = Objects.requireNonNull(combiner, "combiner");
            return this;
        }

        /** Sets what should not come from the system properties or the defaults. */
        public Builder settings(SortSettings settings) {
            this.settings = Objects.requireNonNull(settings, "settings");
            return this;
        }

        /**
         * Reserves the ring, and returns a buffer that the caller must close.
         *
         * @throws SettingException if a setting is bad, or the machine cannot give the memory
         */
        public MapOutputBuffer open() {
            Engine.Builder engine = Engine.builder(order, Settings.resolve(settings, System.getProperties()))
                    .callbacks(CallbackPolicy.CALLERS_ONLY)
                    .partitions(partitions);
            RawCombiner rawCombiner = combiner;
            if (rawCombiner != null) {
                engine.fold(() -> new BufferFold(rawCombiner));
            }
            SortBuffer buffer = engine.openBuffer();
            return new MapOutputBuffer(buffer, SortHandle.of(buffer), partitions);
        }
    }
}

package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.spi.KeyPartitioner;
import io.ringsort.buffer.internal.spi.ObjectOrder;
import io.ringsort.codec.internal.KeyOrder;
import org.jspecify.annotations.Nullable;

/** The sort that was asked for; {@link Engine.Builder} describes each part. It holds no resources. */
record SortSpec(
        KeyOrder order,
        int partitions,
        @Nullable KeyPartitioner partitioner,
        Reduction reduction,
        long limit,
        @Nullable ObjectOrder<?> objectOrder,
        Settings settings) {
    boolean isLimited() {
        return limit != Engine.NO_LIMIT;
    }

    boolean hasCombiner() {
        return reduction.combiner() != null;
    }

    Trailer trailer() {
        return Trailer.of(partitions);
    }

    /** Returns the ring's part of {@code sortmb}. */
    long ringBytes() {
        return ((long) settings.sortMb() << 20) / (isLimited() ? TopN.RING_PARTS : 1);
    }
}

package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.codec.internal.KeyOrder;
import org.jspecify.annotations.Nullable;

/**
 * What the frames of one buffer share.
 *
 * @param order as the user gave it, with its sort keys
 * @param partitioner null if each record comes with its partition
 * @param ledger takes in every record that is published
 * @param cutoff null unless the sort has a limit
 */
public record Frames(
        KeyOrder order,
        int partitions,
        @Nullable KeyPartitioner partitioner,
        Trailer trailer,
        Reduction reduction,
        Ledger ledger,
        Meter meter,
        @Nullable Cutoff cutoff) {}

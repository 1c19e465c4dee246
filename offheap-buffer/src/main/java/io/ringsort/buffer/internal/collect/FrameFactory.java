package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.spi.KeyPartitioner;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.table.Tables;
import io.ringsort.codec.internal.KeyOrder;
import org.jspecify.annotations.Nullable;

/**
 * Makes the frames of one buffer.
 *
 * @param order as the user gave it, with its sort keys
 * @param partitioner null if each record comes with its partition
 * @param tables null unless equal keys can be folded before they are sorted
 * @param cutoff null unless the sort has a limit
 * @param ledger takes in every record that is published
 */
public record FrameFactory(
        KeyOrder order,
        @Nullable KeyPartitioner partitioner,
        Trailer trailer,
        @Nullable Tables tables,
        @Nullable Cutoff cutoff,
        Ledger ledger,
        Meter meter) {
    /** @param maxCharge where the frame is full */
    Frame newFrame(int maxCharge, FrameSink ring) {
        return new Frame(this, maxCharge, ring);
    }
}

package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.RunStore;
import io.ringsort.buffer.internal.spill.Windows;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;

/**
 * What the merges of one worker pool share.
 *
 * @param given the order as the user gave it, with its sort keys
 */
record MergeTools(
        KeyOrder given, Reduction reduction, RunStore store, Windows windows, BlockPool blocks, WorkerPool workers) {
    /** Returns the order of the keys as they are stored. */
    KeyOrder order() {
        return SortKeyLayer.stored(given);
    }

    BlockReader newReader() {
        return new BlockReader(store.newCodec(), windows);
    }
}

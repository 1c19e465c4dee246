package io.ringsort.buffer.internal.spi;

import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordSink;

/**
 * Replaces the sorted records of a partition with others. What it writes is not sorted again: if that is out of order
 * then so is the result, though no record is lost.
 */
@FunctionalInterface
public interface Combiner {
    /** Combines one partition that has records. {@code in} is before the first; those left unread are dropped. */
    void combine(RecordScanner in, RecordSink out);

    /** Returns whether it is known to write only its groups' keys, so that its runs are in order. */
    default boolean keepsKeys() {
        return false;
    }
}

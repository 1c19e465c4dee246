package io.ringsort.buffer.internal.spi;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;

/**
 * Folds two or more values of one key into one, associatively. An instance belongs to one thread at a time, and serves
 * one key after another. The records that it is shown last only for the call.
 */
public interface Fold {
    void start(RecordView first);

    void add(RecordView next);

    /** Appends the value that stands for all since {@link #start}. */
    void finish(ByteSink value);

    /** Returns whether later values change nothing, so that they can be dropped even once the first has moved on. */
    default boolean keepsFirst() {
        return false;
    }

    /** Returns whether values may be folded in any order, so that a table can hold them back past later ones. */
    default boolean commutes() {
        return false;
    }

    /** Returns the length of the values that {@link #foldWords} takes, from 1 to 8, or -1 if there are none. */
    default int wordBytes() {
        return -1;
    }

    /** Folds two values that lie at the top of big-endian words, above zeros. */
    default long foldWords(long earlier, long later) {
        throw new UnsupportedOperationException();
    }

    /** Overwrites the earlier value with the fold of the two and returns true, unless that has another length. */
    default boolean foldInPlace(RecordView earlier, RecordView later, ByteSink scratch) {
        scratch.clear(Block.TARGET_BYTES);
        start(earlier);
        add(later);
        finish(scratch);
        if (scratch.length() != earlier.valueLength()) {
            return false;
        }
        System.arraycopy(scratch.array(), 0, earlier.array(), earlier.valueOffset(), scratch.length());
        return true;
    }
}

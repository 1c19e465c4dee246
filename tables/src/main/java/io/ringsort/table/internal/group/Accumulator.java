package io.ringsort.table.internal.group;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.table.internal.columns.Cells;

/**
 * One cell of a group's row while it is being worked out. Its state is bytes that tell their own length, and states may be
 * folded in any order. An instance belongs to one thread.
 */
interface Accumulator {
    /** Appends the state of a group of this one row. */
    void start(Cells row, long position, ByteSink state);

    /** Reads a state from each source, and appends that of both groups together. */
    void fold(ByteSource one, ByteSource other, ByteSink state);

    /** Reads a state, and appends its value: nothing if that is missing. */
    void print(ByteSource state, ByteSink value);
}

package io.ringsort.table.internal.group;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Decimal;

/** The number of rows, in 8 bytes. */
final class Count implements Accumulator {
    @Override
    public void start(Cells row, long position, ByteSink state) {
        state.writeLong(1);
    }

    @Override
    public void fold(ByteSource one, ByteSource other, ByteSink state) {
        state.writeLong(one.readLong() + other.readLong());
    }

    @Override
    public void print(ByteSource state, ByteSink value) {
        Decimal.print(state.readLong(), 0, '.', value);
    }
}

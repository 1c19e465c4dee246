package io.ringsort.table.internal.group;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Decimal;

/** The number of rows, as a VLong. */
final class Count implements Accumulator {
    @Override
    public void start(Cells row, long position, ByteSink state) {
        state.writeVLong(1);
    }

    @Override
    public void fold(ByteSource one, ByteSource other, ByteSink state) {
        state.writeVLong(one.readVLong() + other.readVLong());
    }

    @Override
    public void print(ByteSource state, ByteSink value) {
        Decimal.print(state.readVLong(), 0, '.', value);
    }
}

package io.ringsort.table.internal.group;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;

/** Folds values that are the states of some accumulators, one after another. Whatever follows the last state is padding. */
final class StateFold implements Fold {
    private final Accumulator[] accumulators;
    private final ByteSource one = new ByteSource();
    private final ByteSource other = new ByteSource();
    private ByteSink held = new ByteSink();
    private ByteSink spare = new ByteSink();

    StateFold(Accumulator... accumulators) {
        this.accumulators = accumulators;
    }

    /** Fills the states from {@code start} on up to whole words, so that they can mostly grow in place. */
    static void pad(ByteSink out, int start) {
        int end = out.length() + (start - out.length() & Long.BYTES - 1);
        out.writeLong(0);
        out.setLength(end);
    }

    @Override
    public void start(RecordView first) {
        held.clear(Block.TARGET_BYTES);
        held.write(first.array(), first.valueOffset(), first.valueLength());
    }

    @Override
    public void add(RecordView next) {
        ByteSink folded = spare;
        fold(held.array(), 0, held.length(), next, folded);
        spare = held;
        held = folded;
    }

    private void fold(byte[] states, int offset, int length, RecordView next, ByteSink out) {
        one.wrap(states, offset, length);
        other.wrap(next.array(), next.valueOffset(), next.valueLength());
        out.setLength(0);
        for (Accumulator accumulator : accumulators) {
            accumulator.fold(one, other, out);
        }
    }

    @Override
    public void finish(ByteSink value) {
        pad(held, 0);
        value.write(held.array(), 0, held.length());
    }

    @Override
    public boolean commutes() {
        return true;
    }

    @Override
    public boolean foldInPlace(RecordView earlier, RecordView later, ByteSink scratch) {
        fold(earlier.array(), earlier.valueOffset(), earlier.valueLength(), later, scratch);
        boolean fits = scratch.length() <= earlier.valueLength();
        if (fits) {
            pad(scratch, 0);
            for (int at = 0; at < scratch.length(); at += Long.BYTES) {
                Bytes.putLong(earlier.array(), earlier.valueOffset() + at, Bytes.getLong(scratch.array(), at));
            }
        }
        return fits;
    }
}

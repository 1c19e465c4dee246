package io.ringsort.buffer;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.internal.ByteSink;
import org.agrona.concurrent.UnsafeBuffer;

/** Drives a {@link RawCombiner} over the values of a key. */
final class BufferFold implements Fold {
    private final RawCombiner combiner;
    private final UnsafeBuffer earlier = new UnsafeBuffer();
    private final UnsafeBuffer later = new UnsafeBuffer();
    private final ByteSink[] results = {new ByteSink(), new ByteSink()};

    /** The index of the result so far. The next one goes to the other sink. */
    private int current;

    BufferFold(RawCombiner combiner) {
        this.combiner = combiner;
    }

    @Override
    public void start(RecordView first) {
        results[current].setLength(0);
        results[current].write(first.array(), first.valueOffset(), first.valueLength());
    }

    @Override
    public void add(RecordView next) {
        earlier.wrap(results[current].array(), 0, results[current].length());
        later.wrap(next.array(), next.valueOffset(), next.valueLength());
        current ^= 1;
        results[current].setLength(0);
        combiner.combine(earlier, later, results[current]);
    }

    @Override
    public void finish(ByteSink value) {
        value.write(results[current].array(), 0, results[current].length());
    }
}

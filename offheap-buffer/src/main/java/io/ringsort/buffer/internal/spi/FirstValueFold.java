package io.ringsort.buffer.internal.spi;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;

/** Keeps the first value of each key, which makes a sort distinct. */
public final class FirstValueFold implements Fold {
    private final ByteSink kept = new ByteSink();

    public FirstValueFold() {}

    @Override
    public void start(RecordView first) {
        kept.clear(Block.TARGET_BYTES);
        kept.write(first.array(), first.valueOffset(), first.valueLength());
    }

    @Override
    public void add(RecordView next) {}

    @Override
    public void finish(ByteSink value) {
        value.write(kept.array(), 0, kept.length());
    }

    @Override
    public boolean keepsFirst() {
        return true;
    }
}

package io.ringsort.buffer.internal.combine;

import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.internal.ByteSink;

/** Folds records that a {@link SortKeyLayer} has wrapped: the first one's key, and the fold of the inner values. */
final class SortKeyFold implements Fold {
    private final Fold fold;
    private final RecordView inner = new RecordView();
    private final ByteSink result = new ByteSink();
    private final RecordBuilder builder = new RecordBuilder(result);

    SortKeyFold(Fold fold) {
        this.fold = fold;
    }

    @Override
    public void start(RecordView first) {
        inner.wrap(first.array(), first.valueOffset());
        builder.begin().write(inner.array(), inner.keyOffset(), inner.keyLength());
        builder.endKey();
        fold.start(inner);
    }

    @Override
    public void add(RecordView next) {
        inner.wrap(next.array(), next.valueOffset());
        fold.add(inner);
    }

    @Override
    public void finish(ByteSink value) {
        fold.finish(result);
        builder.end();
        value.write(result.array(), 0, result.length());
    }

    @Override
    public boolean keepsFirst() {
        return fold.keepsFirst();
    }
}

package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.Fold;
import io.ringsort.buffer.internal.RecordView;
import io.ringsort.codec.internal.ByteSink;

/** {@code -u}: of the lines with one key, the first is kept. */
final class FirstValue implements Fold {
    private final ByteSink first = new ByteSink();

    @Override
    public void start(RecordView record) {
        first.setLength(0);
        first.write(record.array(), record.valueOffset(), record.valueLength());
    }

    @Override
    public void add(RecordView next) {}

    @Override
    public void finish(ByteSink value) {
        value.write(first.array(), 0, first.length());
    }
}

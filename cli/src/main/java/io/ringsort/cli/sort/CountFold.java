package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** {@code --count}: adds up the counts that end the values of equal lines, which are otherwise equal too. */
final class CountFold implements Fold {
    private final boolean countIsAll;
    private final ByteSink beforeCount = new ByteSink();
    private long count;

    /** @param countIsAll whether a value holds nothing else */
    CountFold(boolean countIsAll) {
        this.countIsAll = countIsAll;
    }

    static long countOf(RecordView record) {
        return Bytes.getLong(record.array(), record.end() - Long.BYTES);
    }

    @Override
    public void start(RecordView first) {
        beforeCount.setLength(0);
        beforeCount.write(first.array(), first.valueOffset(), first.valueLength() - Long.BYTES);
        count = countOf(first);
    }

    @Override
    public void add(RecordView next) {
        count += countOf(next);
    }

    @Override
    public void finish(ByteSink value) {
        value.write(beforeCount.array(), 0, beforeCount.length());
        value.writeLong(count);
    }

    @Override
    public boolean commutes() {
        return true;
    }

    @Override
    public int wordBytes() {
        return countIsAll ? Long.BYTES : -1;
    }

    @Override
    public long foldWords(long earlier, long later) {
        return earlier + later;
    }
}

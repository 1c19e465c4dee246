package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.sort.PrintedRecords;

/** Turns blocks of counted records into lines as {@code uniq -c} writes them. */
final class CountFormat extends PrintedRecords {
    private static final int COUNT_WIDTH = 7;

    private final LineOrder order;
    private final byte terminator;

    CountFormat(BlockSource source, LineOrder order, byte terminator) {
        super(source);
        this.order = order;
        this.terminator = terminator;
    }

    @Override
    protected void print(RecordView record, ByteSink out) {
        long count = CountFold.countOf(record);
        int width = count < 10_000_000 ? COUNT_WIDTH : Long.toString(count).length();
        byte[] bytes = out.reserve(width);
        for (int i = width - 1; i >= 0; i--, count /= 10) {
            bytes[out.length() + i] = (byte) (count == 0 ? ' ' : '0' + count % 10);
        }
        out.setLength(out.length() + width);
        out.write(' ');
        int length = order.lineLength(record);
        out.write(record.array(), order.lineEnd(record) - length, length);
        out.write(terminator);
    }
}

package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;

/** Turns blocks of counted records into lines as {@code uniq -c} writes them. */
final class CountFormat implements BlockSource {
    private static final int COUNT_WIDTH = 7;

    private final BlockSource source;
    private final LineOrder order;
    private final byte terminator;
    private final Block records = new Block();
    private final RecordView record = new RecordView();

    CountFormat(BlockSource source, LineOrder order, byte terminator) {
        this.source = source;
        this.order = order;
        this.terminator = terminator;
    }

    @Override
    public boolean fill(Block block) {
        if (!source.fill(records)) {
            return false;
        }
        block.reset(records.partition());
        block.addRecords(records.records());
        for (int at = 0; at < records.length(); at = record.end()) {
            record.wrap(records.array(), at);
            writeLine(block.bytes());
        }
        return true;
    }

    private void writeLine(ByteSink out) {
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

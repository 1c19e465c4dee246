package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordView;

/** Turns blocks of records into blocks of their lines, each with its terminator, ready to be written. */
final class LineFormat implements BlockSource {
    private final BlockSource source;
    private final LineOrder order;
    private final byte terminator;
    private final RecordView record = new RecordView();

    LineFormat(BlockSource source, LineOrder order, byte terminator) {
        this.source = source;
        this.order = order;
        this.terminator = terminator;
    }

    /** Works in place: a line and its terminator are shorter than their record, so they never overtake it. */
    @Override
    public boolean fill(Block block) {
        if (!source.fill(block)) {
            return false;
        }
        byte[] bytes = block.array();
        int written = 0;
        for (int at = 0, end = block.length(); at < end; at = record.end()) {
            record.wrap(bytes, at);
            int length = order.lineLength(record);
            System.arraycopy(bytes, order.lineEnd(record) - length, bytes, written, length);
            bytes[written + length] = terminator;
            written += length + 1;
        }
        block.bytes().setLength(written);
        return true;
    }
}

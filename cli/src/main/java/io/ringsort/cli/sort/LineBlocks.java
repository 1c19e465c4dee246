package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.Block;
import io.ringsort.buffer.internal.BlockSource;
import io.ringsort.buffer.internal.RecordWriter;
import io.ringsort.codec.internal.ByteSink;

/** {@code -m}: shows a sorted file to the engine's merger as if it were a run. */
final class LineBlocks implements BlockSource {
    private final InputLines reader;
    private final LineOrder order;
    private long lines;

    LineBlocks(InputLines reader, LineOrder order) {
        this.reader = reader;
        this.order = order;
    }

    @Override
    public boolean fill(Block block) {
        block.reset(0);
        RecordWriter writer = new RecordWriter(block.bytes());
        while (!block.isFull() && reader.next()) {
            ByteSink record = writer.begin();
            order.writeKey(reader, record);
            writer.endKey();
            order.writeValue(reader, record);
            writer.end();
            writer.keep();
            block.addRecords(1);
        }
        lines += block.records();
        return block.records() > 0;
    }

    long lines() {
        return lines;
    }

    @Override
    public void close() {
        reader.close();
    }
}

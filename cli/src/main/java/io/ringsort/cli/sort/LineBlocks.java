package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.codec.internal.ByteSink;

/** {@code -m}: shows a sorted file to the engine's merger as if it were a run. */
final class LineBlocks implements BlockSource {
    private final InputLines reader;
    private final LineOrder order;

    LineBlocks(InputLines reader, LineOrder order) {
        this.reader = reader;
        this.order = order;
    }

    @Override
    public boolean fill(Block block) {
        block.reset(0);
        RecordBuilder builder = new RecordBuilder(block.bytes());
        while (!block.isFull() && reader.next()) {
            ByteSink record = builder.begin();
            order.writeKey(reader.array(), reader.start(), reader.end(), record);
            builder.endKey();
            order.writeValue(reader.array(), reader.start(), reader.end(), record);
            builder.end();
            builder.keep();
            block.addRecords(1);
        }

        return block.records() > 0;
    }

    @Override
    public void close() {
        reader.close();
    }
}

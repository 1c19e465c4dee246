package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.codec.internal.ByteSink;

/** {@code -m}: shows a sorted file to the engine's merger as if it were a run. */
final class LineBlocks implements BlockSource {
    private final Content.Cursor reader;

    LineBlocks(Content.Cursor reader) {
        this.reader = reader;
    }

    @Override
    public boolean fill(Block block) {
        block.reset(0);
        RecordBuilder builder = new RecordBuilder(block.bytes());
        while (!block.isFull() && reader.next()) {
            ByteSink record = builder.begin();
            reader.writeKey(record);
            builder.endKey();
            reader.writeValue(record);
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

package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;

/** Turns blocks of records into blocks of their lines, where a line may be longer than its record. */
public abstract class PrintedRecords implements BlockSource {
    private final BlockSource source;
    private final Block records = new Block();
    private final RecordView record = new RecordView();

    protected PrintedRecords(BlockSource source) {
        this.source = source;
    }

    /** Appends a record's line, with its end. */
    protected abstract void print(RecordView record, ByteSink out);

    @Override
    public final boolean fill(Block block) {
        if (!source.fill(records)) {
            return false;
        }
        block.reset(records.partition());
        block.addRecords(records.records());
        for (int at = 0; at < records.length(); at = record.end()) {
            record.wrap(records.array(), at);
            print(record, block.bytes());
        }
        return true;
    }
}

package io.ringsort.buffer.internal.combine;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;

/** Turns each run of equal keys into one record: the first key, and the fold of the values. */
final class FoldingSource implements BlockSource {
    private final RecordScanner in;
    private final Fold fold;
    private final GroupKey group;
    private final Ledger ledger;
    private final ByteSink folded = new ByteSink();
    private final RecordBuilder builder = new RecordBuilder(folded);
    private final RecordView result = new RecordView();

    FoldingSource(BlockSource source, Fold fold, KeyOrder order, Ledger ledger) {
        this.fold = fold;
        this.ledger = ledger;
        in = new RecordScanner(source);
        group = new GroupKey(order);
    }

    @Override
    public boolean fill(Block block) {
        if (!in.hasRecord()) {
            int partition = in.nextPartition();
            if (partition == RecordScanner.END) {
                return false;
            }
            in.enter(partition);
            in.next();
        }
        block.reset(in.partition());
        long read = 0;
        do {
            int lone = group.comparesBytes() ? in.copyLoneKeys(block.bytes(), Block.TARGET_BYTES - block.length()) : 0;
            read += lone;
            block.addRecords(lone);
            if (!block.isFull()) {
                read += foldGroup(block.bytes());
                block.addRecords(1);
            }
        } while (in.hasRecord() && !block.isFull());
        ledger.combined(read, block.records());
        return true;
    }

    /** Leaves the reader on the first record of the next group, and returns the size of this one. */
    private long foldGroup(ByteSink out) {
        group.set(in);
        RecordView first = group.first();
        long size = 1;
        for (; in.next() && group.matches(in); size++) {
            if (size == 1) {
                fold.start(first);
            }
            fold.add(in);
        }
        if (size == 1) {
            first.copyTo(out);
            return 1;
        }
        folded.clear(Block.TARGET_BYTES);
        builder.begin().write(first.array(), first.keyOffset(), first.keyLength());
        builder.endKey();
        fold.finish(folded);
        builder.end();
        result.wrap(folded.array(), 0);
        result.copyTo(out);
        return size;
    }

    @Override
    public void close() {
        in.close();
    }
}

package io.ringsort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.KeyOrder;
import java.util.function.UnaryOperator;

/** Keeps the first stored record of each group. The engine cannot do that, since it folds only keys that tie in the whole order. */
final class FirstOfGroups implements BlockSource {
    private final RecordScanner records;
    private final UnaryOperator<RecordView> unwrap;
    private final GroupKey group;
    private boolean begun;

    FirstOfGroups(BlockSource stored, KeyOrder grouping, UnaryOperator<RecordView> unwrap) {
        this.unwrap = unwrap;
        records = new RecordScanner(stored);
        records.enter(0);
        group = new GroupKey(grouping);
    }

    @Override
    public boolean fill(Block block) {
        block.reset(0);
        while (!block.isFull() && records.next()) {
            RecordView record = unwrap.apply(records);
            if (!begun || !group.matches(record)) {
                begun = true;
                group.set(record);
                records.copyTo(block.bytes());
                block.addRecords(1);
            }
        }
        return block.records() > 0;
    }

    @Override
    public void close() {
        records.close();
    }
}

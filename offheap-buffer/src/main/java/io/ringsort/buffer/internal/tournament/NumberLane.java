package io.ringsort.buffer.internal.tournament;

import io.ringsort.buffer.internal.record.PartitionBlocks;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.WordOrder;

/** A lane of keys that fit one word, which is their code. */
final class NumberLane extends Lane {
    private final WordOrder order;

    NumberLane(PartitionBlocks blocks, WordOrder order) {
        super(blocks);
        this.order = order;
    }

    @Override
    int findSpans(int limit, ByteSink out) {
        RecordView record = new RecordView();
        int count = 0;
        long previous = 0;
        for (int at = bounds[0]; at < limit && count < BATCH; at = record.end()) {
            record.wrap(bytes, at);
            long code =
                    order.firstWord(bytes, record.keyOffset(), record.keyLength()) ^ Long.MIN_VALUE; // codes are signed
            if (code != previous || !extendSpan(count, record.end())) {
                startSpan(count++, code, record.end());
            }
            previous = code;
        }
        return count;
    }

    @Override
    int compare(Lane other, long code) {
        return 0;
    }
}

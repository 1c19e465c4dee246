package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.VarInts;
import java.util.function.LongConsumer;

/** Replaces each {@link PackedRecord} of a source with the records that it stands for. */
public final class Unpacking implements BlockSource {
    private final BlockSource source;
    private final LongConsumer added;
    private final Block stored = new Block();
    private final RecordView record = new RecordView();

    // In the stored block: the next record, and the next item of the current one.
    private int next;
    private int item;

    /** How many of that item's records have been written. */
    private int written;

    /** @param added hears how many more records have come out than went in */
    public Unpacking(BlockSource source, LongConsumer added) {
        this.source = source;
        this.added = added;
    }

    @Override
    public boolean fill(Block block) {
        if (item >= stored.length()) {
            next = 0;
            item = 0;
            if (!source.fill(stored)) {
                stored.reset(0);
                return false;
            }
            added.accept(-stored.records());
        }
        block.reset(stored.partition());
        int count = 0;
        while (item < stored.length() && !block.isFull()) {
            count += item < next ? writeItem(block.bytes()) : readRecord(block.bytes());
        }
        block.addRecords(count);
        added.accept(count);
        return true;
    }

    /** Copies a plain record, or enters a packed one. Returns how many records it wrote. */
    private int readRecord(ByteSink out) {
        record.wrap(stored.array(), next);
        next = record.end();
        if (PackedRecord.isPacked(record)) {
            item = record.valueOffset();
            return 0;
        }
        item = next;
        record.copyTo(out);
        return 1;
    }

    /** Writes as many of the item's records as the block takes, and returns how many. */
    private int writeItem(ByteSink out) {
        byte[] bytes = stored.array();
        int length = PackedRecord.valueLength(bytes, item);
        int value = PackedRecord.valueOffset(bytes, item);
        int start = out.length();
        int keyLength = record.keyLength();
        byte[] target = out.reserve(2 * VarInts.MAX_BYTES + keyLength + length);
        int key = VarInts.write(target, VarInts.write(target, start, keyLength), length);
        Bytes.copyWithSlack(bytes, record.keyOffset(), target, key, keyLength);
        Bytes.copyWithSlack(bytes, value, target, key + keyLength, length);
        out.setLength(key + keyLength + length);

        int left = PackedRecord.repeats(bytes, item) - written;
        int copies = left == 0 ? 0 : repeat(out, start, left);
        written = copies == left ? 0 : written + 1 + copies;
        item = copies == left ? value + length : item;
        return 1 + copies;
    }

    /** Repeats the last record until the block is full, and returns how often. Each step doubles what it can copy from. */
    private static int repeat(ByteSink out, int start, int most) {
        int size = out.length() - start;
        int copies = Math.min(most, (Block.TARGET_BYTES - 1 - start) / size);
        int total = (1 + copies) * size;
        byte[] bytes = out.reserve(total - size);
        for (int done = size; done < total; done *= 2) {
            System.arraycopy(bytes, start, bytes, start + done, Math.min(done, total - done));
        }
        out.setLength(start + total);
        return copies;
    }

    @Override
    public void close() {
        source.close();
    }
}

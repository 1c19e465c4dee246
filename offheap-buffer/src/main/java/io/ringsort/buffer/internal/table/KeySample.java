package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** Guesses how many slots a segment's records would take, from a few at the start of each stretch. */
final class KeySample {
    private static final int RECORDS = 1 << 11;
    private static final int MAX_HASHED_BYTES = 1 << 10;

    private final int[] hashes = new int[2 * RECORDS];
    private final short[] counts = new short[2 * RECORDS];
    private int seen;
    private int seenOnce;
    private int seenTwice;

    private KeySample() {}

    /** Chao's estimate: the keys that were seen once or twice tell how many were not seen, however common the others are. */
    static long distinct(Segment segment, Trailer trailer) {
        KeySample sample = new KeySample();
        RingRecord record = new RingRecord(segment.entries().memory());
        ByteSink copy = new ByteSink();
        RecordView view = new RecordView();
        int stretches = Math.min(segment.stretches().size(), RECORDS);
        for (int stretch = 0; stretch < stretches; stretch++) {
            long offset = segment.stretches().get(stretch).offset();
            int first = segment.stretches().get(stretch).first();
            for (int left = Math.min(RECORDS / stretches, segment.endOf(stretch) - first); left > 0; left--) {
                if (record.at(offset).end() - offset > MAX_HASHED_BYTES) {
                    return Long.MAX_VALUE;
                }
                copy.setLength(0);
                record.copyTo(copy);
                view.wrap(copy.array(), 0);
                sample.add(hash(view));
                offset = record.end() + trailer.bytes();
            }
        }
        return sample.estimate();
    }

    private long estimate() {
        if (seenTwice == 0) {
            return seenOnce > seen / 2 ? Long.MAX_VALUE : seen;
        }
        return seen + (long) seenOnce * seenOnce / (2L * seenTwice);
    }

    /** A long value shares a slot only with its equals. */
    private static int hash(RecordView record) {
        int length = record.keyLength() + (record.valueLength() > Long.BYTES ? record.valueLength() : 0);
        return (int) (Bytes.mixWithSlack(record.array(), record.keyOffset(), length, 0) >>> Integer.SIZE);
    }

    private void add(int hash) {
        int at = hash & (hashes.length - 1);
        while (counts[at] > 0 && hashes[at] != hash) {
            at = (at + 1) & (hashes.length - 1);
        }
        hashes[at] = hash;
        int count = ++counts[at];
        seen += count == 1 ? 1 : 0;
        seenOnce += count == 1 ? 1 : count == 2 ? -1 : 0;
        seenTwice += count == 2 ? 1 : count == 3 ? -1 : 0;
    }
}

package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;

/** Some records of a frame, each as the {@link Slots slot} that it would make, so that their lookups can overlap. */
final class KeyBatch {
    static final int SIZE = Prefetcher.BATCH;

    /** By a key's length, the bits of its two words that it covers. */
    private static final long[] FIRST_WORD = masks(0);

    private static final long[] SECOND_WORD = masks(Long.BYTES);

    final long[] firsts = new long[SIZE];
    final long[] seconds = new long[SIZE];
    final long[] states = new long[SIZE];
    final long[] values = new long[SIZE];

    /** Record {@code i} starts at {@code starts[i]}, and the last is followed by what did not fit. */
    private final int[] starts = new int[SIZE + 1];

    private final Trailer trailer;
    private final int maxRecordBytes;
    private final RecordView record = new RecordView();
    private byte[] frame = {};
    private int count;

    KeyBatch(Trailer trailer, int maxRecordBytes) {
        this.trailer = trailer;
        this.maxRecordBytes = maxRecordBytes;
    }

    private static long[] masks(int skipped) {
        long[] masks = new long[Slots.MAX_SHORT_KEY + 1];
        Arrays.setAll(masks, length -> Bytes.topBytes(-1, Math.max(0, Math.min(length - skipped, Long.BYTES))));
        return masks;
    }

    /** Takes up to {@code most} of the records that start in {@code [from, to)}. It stops before one that is too large. */
    void read(byte[] bytes, int from, int to, int most) {
        frame = bytes;
        starts[0] = from;
        int last = Math.min(most, SIZE);
        int taken = readShort(0, last, to);
        while (taken < last && starts[taken] < to && tryReadLong(taken)) {
            taken = readShort(taken + 1, last, to);
        }
        count = taken;
    }

    /** Reads records that fit in a slot. With no call in the loop, its arrays and bounds are checked once. */
    private int readShort(int first, int last, int to) {
        byte[] bytes = frame;
        int at = starts[first];
        for (int i = first; i < last; i++) {
            int keyLength = bytes[at];
            int valueLength = bytes[at + 1];
            int excess = Slots.MAX_SHORT_KEY - keyLength | Long.BYTES - valueLength;
            if ((keyLength | valueLength | excess | to - 1 - at) < 0) {
                return i;
            }
            int key = at + RecordView.SHORT_HEADER;
            int end = key + keyLength + valueLength;
            firsts[i] = Bytes.getLong(bytes, key) & FIRST_WORD[keyLength];
            seconds[i] = Bytes.getLong(bytes, key + Long.BYTES) & SECOND_WORD[keyLength];
            values[i] = Bytes.getLong(bytes, key + keyLength) & FIRST_WORD[valueLength];
            states[i] =
                    Slots.state(Slots.name(trailer.partition(Bytes.getLong(bytes, end)), keyLength + 1), valueLength);
            at = end + trailer.bytes();
            starts[i + 1] = at;
        }
        return last;
    }

    private boolean tryReadLong(int i) {
        if (record(i).end() - starts[i] > maxRecordBytes) {
            return false;
        }
        int key = record.keyOffset();
        int length = record.keyLength();
        boolean isShort = length <= Slots.MAX_SHORT_KEY;
        int partition = trailer.partition(Bytes.getLong(frame, record.end()));
        firsts[i] =
                isShort ? Bytes.getLong(frame, key) & FIRST_WORD[length] : Bytes.mixWithSlack(frame, key, length, 0);
        seconds[i] = isShort ? Bytes.getLong(frame, key + Long.BYTES) & SECOND_WORD[length] : length;
        states[i] = Slots.state(Slots.name(partition, isShort ? length + 1 : Slots.LONG_KEY), Slots.IN_ARENA);
        starts[i + 1] = record.end() + trailer.bytes();
        return true;
    }

    int count() {
        return count;
    }

    /** Returns the offset after its records. */
    int end() {
        return starts[count];
    }

    /** Returns a view that the next call moves. */
    RecordView record(int i) {
        record.wrap(frame, starts[i]);
        return record;
    }
}

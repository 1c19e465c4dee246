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
    private final RecordView record = new RecordView();
    private byte[] frame = {};
    private int count;

    KeyBatch(Trailer trailer) {
        this.trailer = trailer;
    }

    private static long[] masks(int skipped) {
        long[] masks = new long[Slots.MAX_SHORT_KEY + 1];
        Arrays.setAll(masks, length -> Bytes.topBytes(-1, Math.max(0, Math.min(length - skipped, Long.BYTES))));
        return masks;
    }

    /** Takes up to {@code most} records, from {@code from} on. */
    void read(byte[] bytes, int from, int most) {
        frame = bytes;
        starts[0] = from;
        count = Math.min(most, SIZE);
        for (int i = readShort(0); i < count; i = readShort(i + 1)) {
            readLong(i);
        }
    }

    /** Reads records that fit in a slot. With no call in the loop, its arrays and bounds are checked once. */
    private int readShort(int first) {
        byte[] bytes = frame;
        int last = count;
        int at = starts[first];
        for (int i = first; i < last; i++) {
            int keyLength = bytes[at];
            int valueLength = bytes[at + 1];
            int excess = Slots.MAX_SHORT_KEY - keyLength | Long.BYTES - valueLength;
            if ((keyLength | valueLength | excess) < 0) {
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

    private void readLong(int i) {
        record(i);
        int key = record.keyOffset();
        int length = record.keyLength();
        boolean isShort = length <= Slots.MAX_SHORT_KEY;
        int partition = trailer.partition(Bytes.getLong(frame, record.end()));
        firsts[i] =
                isShort ? Bytes.getLong(frame, key) & FIRST_WORD[length] : Bytes.mixWithSlack(frame, key, length, 0);
        seconds[i] = isShort ? Bytes.getLong(frame, key + Long.BYTES) & SECOND_WORD[length] : length;
        states[i] = Slots.state(Slots.name(partition, isShort ? length + 1 : Slots.LONG_KEY), Slots.IN_ARENA);
        starts[i + 1] = record.end() + trailer.bytes();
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

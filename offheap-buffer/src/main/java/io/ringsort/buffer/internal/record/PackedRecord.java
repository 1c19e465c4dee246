package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.VarInts;

/**
 * A record that stands for several with one key. It is sorted, spilled and merged like any other, and {@link Unpacking} turns
 * it back. Its mark is a value length with a leading zero, which every reader takes and no other writer makes.
 *
 * <pre>
 * the record   | key length: VInt | -114 | 0 | length of the items: 1 | key | items |
 * an item      | repeated: 1 bit | length of the value: 7 bits | if so, how many more times it came: 1 | value |
 * </pre>
 */
public final class PackedRecord {

    /** From here on, a packed record is never longer than those that it stands for. */
    public static final int MIN_KEY_BYTES = 2;

    public static final int MAX_VALUE_BYTES = Byte.MAX_VALUE;
    public static final int MAX_ITEMS_BYTES = 0xff;

    private static final int MARK = 0x8e00;
    private static final int MARKED_LENGTH_BYTES = 3;

    private PackedRecord() {}

    static boolean isPacked(RecordView record) {
        int start = record.start();
        return record.keyOffset() - start - VarInts.sizeAt(record.array()[start]) == MARKED_LENGTH_BYTES
                && record.valueLength() <= MAX_ITEMS_BYTES;
    }

    static int valueOffset(byte[] bytes, int item) {
        return item + 1 + (bytes[item] >>> 31);
    }

    static int valueLength(byte[] bytes, int item) {
        return bytes[item] & MAX_VALUE_BYTES;
    }

    static int repeats(byte[] bytes, int item) {
        return bytes[item] < 0 ? bytes[item + 1] & 0xff : 0;
    }

    /** Starts one at {@code at} with the key of {@code keyed}, and returns where its items start. */
    public static int begin(byte[] bytes, int at, RecordView keyed) {
        int mark = VarInts.write(bytes, at, keyed.keyLength());
        Bytes.putInt(bytes, mark, MARK << Short.SIZE);
        Bytes.copyWithSlack(keyed.array(), keyed.keyOffset(), bytes, mark + MARKED_LENGTH_BYTES, keyed.keyLength());
        return mark + MARKED_LENGTH_BYTES + keyed.keyLength();
    }

    /** Writes an item whose value is at the top of a big-endian word, and returns the offset after it. */
    public static int putItem(byte[] bytes, int at, long word, int length, int repeats) {
        bytes[at] = (byte) (repeats > 0 ? Byte.MIN_VALUE | length : length);
        bytes[at + 1] = (byte) repeats;
        int value = valueOffset(bytes, at);
        Bytes.putLong(bytes, value, word);
        return value + length;
    }

    /** Writes the value of {@code last} as the last item of the record that was begun with it, and returns its end. */
    public static int end(byte[] bytes, int items, int at, RecordView last, int repeats) {
        int end = putItem(bytes, at, 0, last.valueLength(), repeats);
        Bytes.copyWithSlack(last.array(), last.valueOffset(), bytes, valueOffset(bytes, at), last.valueLength());
        if (end - items > MAX_ITEMS_BYTES) {
            throw new IllegalStateException("the items of a packed record take " + (end - items) + " bytes");
        }
        bytes[items - last.keyLength() - 1] = (byte) (end - items);
        return end;
    }
}

package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.WordOrder;

/**
 * Referees byte strings by offset-value coding, so that what neighbouring keys share is read once and not in every
 * match. A key is a row of six-byte columns, and its code describes the first column in which it differs from the key
 * that last beat it. Any two keys that meet in the tree were last beaten by the same one, so the key that agrees with it
 * for longer comes first, and then the one with the smaller value.
 *
 * <pre>
 * | 0 | LAST_COLUMN - column: 12 | six bytes, zero-padded: 48 | min(bytes left, 7): 3 |
 * </pre>
 *
 * A descending order inverts the last two fields.
 */
final class PrefixReferee extends Referee {
    private static final int COLUMN_BYTES = 6;
    private static final int LENGTH_BITS = 3;
    private static final int VALUE_BITS = COLUMN_BYTES * Byte.SIZE + LENGTH_BITS;
    private static final int LAST_COLUMN = (1 << 12) - 2;

    /** The code of a key that equals the one that beat it. */
    private static final long EQUAL = 0;

    /** The code of a key that differs from the one that beat it only past the columns that a code can number. */
    private static final long DIFFERS_LATE = 1;

    private final WordOrder order;
    private final long inversion;
    private long loserCode;

    PrefixReferee(WordOrder order, RecordReader[] lanes) {
        super(lanes);
        this.order = order;
        inversion = order.isDescending() ? (1L << VALUE_BITS) - 1 : 0;
    }

    @Override
    long first(int lane) {
        RecordReader record = lanes[lane];
        return record.next() ? code(record, payloadOffset(record), 0) : DRAINED;
    }

    @Override
    long next(int lane, ByteSink out) {
        RecordReader record = lanes[lane];
        byte[] previous = record.array();
        int previousOffset = payloadOffset(record);
        int previousLength = record.valueOffset() - previousOffset;
        if (record.isLastOfBlock()) { // the next block will overwrite it
            previous = out.array();
            previousOffset += out.length() - record.end();
        }
        if (!record.next()) {
            return DRAINED;
        }
        int offset = payloadOffset(record);
        int length = record.valueOffset() - offset;
        int shorter = Math.min(length, previousLength);
        int same = Bytes.commonPrefixWithSlack(previous, previousOffset, record.array(), offset, shorter);
        return same == shorter && length == previousLength ? EQUAL : code(record, offset, columnOf(same, shorter));
    }

    @Override
    boolean repeats(long code, long previousCode) {
        return code == EQUAL;
    }

    @Override
    int compare(int leftLane, int rightLane, long code) {
        loserCode = EQUAL;
        if (code == EQUAL) {
            return 0;
        }
        RecordReader left = lanes[leftLane];
        RecordReader right = lanes[rightLane];
        int leftOffset = payloadOffset(left);
        int rightOffset = payloadOffset(right);
        int leftLength = left.valueOffset() - leftOffset;
        int rightLength = right.valueOffset() - rightOffset;
        int shorter = Math.min(leftLength, rightLength);
        int known = Math.min(shorter, COLUMN_BYTES * (LAST_COLUMN - (int) (code >>> VALUE_BITS)));
        int same = known
                + Bytes.commonPrefixWithSlack(
                        left.array(), leftOffset + known, right.array(), rightOffset + known, shorter - known);
        int ascending = same == shorter
                ? leftLength - rightLength
                : Byte.compareUnsigned(left.array()[leftOffset + same], right.array()[rightOffset + same]);
        int result = inversion == 0 ? ascending : -ascending;
        if (result != 0) {
            int column = columnOf(same, shorter);
            loserCode = result > 0 ? code(left, leftOffset, column) : code(right, rightOffset, column);
        }
        return result;
    }

    @Override
    long loserCode(long code) {
        return loserCode;
    }

    private int payloadOffset(RecordView record) {
        return record.keyOffset() + Math.min(order.headerBytes(record.array()[record.keyOffset()]), record.keyLength());
    }

    /** Where one key is a prefix of the other, they differ in the column of its last byte: in the bytes left. */
    private static int columnOf(int sameBytes, int shorterLength) {
        return Math.max(0, Math.min(sameBytes, shorterLength - 1)) / COLUMN_BYTES;
    }

    private long code(RecordView record, int payloadOffset, int column) {
        if (column >= LAST_COLUMN) {
            return DIFFERS_LATE;
        }
        int from = payloadOffset + column * COLUMN_BYTES;
        int left = Math.min(record.valueOffset() - from, COLUMN_BYTES + 1);
        long bytes = Bytes.topBytes(Bytes.getLong(record.array(), from), Math.min(left, COLUMN_BYTES));
        long value = bytes >>> (Long.SIZE - VALUE_BITS) | left;
        return (long) (LAST_COLUMN - column) << VALUE_BITS | (value ^ inversion);
    }
}

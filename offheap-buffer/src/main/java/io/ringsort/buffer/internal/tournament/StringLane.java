package io.ringsort.buffer.internal.tournament;

import io.ringsort.buffer.internal.record.PartitionBlocks;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.WordOrder;

/**
 * A lane of byte strings, with offset-value codes, so that what neighbouring keys share is read once and not in every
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
final class StringLane extends Lane {
    private static final int COLUMN_BYTES = 6;
    private static final int LENGTH_BITS = 3;
    private static final int VALUE_BITS = COLUMN_BYTES * Byte.SIZE + LENGTH_BITS;
    private static final int LAST_COLUMN = (1 << 12) - 2;

    /** The code of a key that equals the one that beat it. */
    private static final long EQUAL = 0;

    /** The code of a key that differs from the one that beat it only past the columns that a code can number. */
    private static final long DIFFERS_LATE = 1;

    private static final int NO_KEY = -1;

    private final WordOrder order;
    private final long inversion;

    /** The last batch's last key: its length, and how far it starts before the end of its record. */
    private int lastLength;

    private int lastFromEnd;
    private long loserCode;

    StringLane(PartitionBlocks blocks, WordOrder order) {
        super(blocks);
        this.order = order;
        inversion = order.isDescending() ? (1L << VALUE_BITS) - 1 : 0;
    }

    @Override
    void enter(int partition) {
        super.enter(partition);
        lastLength = NO_KEY;
    }

    /** A key was last beaten by the one before it in its own lane. For the first, that is read from {@code out}. */
    @Override
    int findSpans(int limit, ByteSink out) {
        RecordView record = new RecordView();
        byte[] previous = out.array();
        int previousOffset = lastLength == NO_KEY ? 0 : out.length() - lastFromEnd;
        int previousLength = lastLength;
        int count = 0;
        int at = bounds[0];
        while (at < limit && count < BATCH) {
            record.wrap(bytes, at);
            at = record.end();
            int offset = payloadOffset(record);
            int length = record.valueOffset() - offset;
            int shorter = Math.min(length, previousLength);
            int same = Bytes.commonPrefixWithSlack(previous, previousOffset, bytes, offset, shorter);
            if (same != length || length != previousLength) {
                startSpan(count++, code(bytes, offset, length, columnOf(same, shorter)), at);
            } else if (!extendSpan(count, at)) {
                startSpan(count++, EQUAL, at);
            }
            previous = bytes;
            previousOffset = offset;
            previousLength = length;
        }
        lastLength = previousLength;
        lastFromEnd = at - previousOffset;
        return count;
    }

    @Override
    int compare(Lane other, long code) {
        loserCode = EQUAL;
        if (code == EQUAL || (code != DIFFERS_LATE && ((code ^ inversion) & 7) <= COLUMN_BYTES)) {
            return 0; // both end in this column
        }
        byte[] right = other.bytes;
        RecordView mine = head();
        RecordView theirs = other.head();
        int leftOffset = payloadOffset(mine);
        int rightOffset = payloadOffset(theirs);
        int leftLength = mine.valueOffset() - leftOffset;
        int rightLength = theirs.valueOffset() - rightOffset;
        int shorter = Math.min(leftLength, rightLength);
        int known = Math.min(shorter, COLUMN_BYTES * (LAST_COLUMN - (int) (code >>> VALUE_BITS)));
        int same = known
                + Bytes.commonPrefixWithSlack(bytes, leftOffset + known, right, rightOffset + known, shorter - known);
        int ascending = same == shorter
                ? leftLength - rightLength
                : Byte.compareUnsigned(bytes[leftOffset + same], right[rightOffset + same]);
        int result = inversion == 0 ? ascending : -ascending;
        if (result > 0) {
            loserCode = code(bytes, leftOffset, leftLength, columnOf(same, shorter));
        } else if (result < 0) {
            loserCode = code(right, rightOffset, rightLength, columnOf(same, shorter));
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

    private long code(byte[] key, int offset, int length, int column) {
        if (column >= LAST_COLUMN) {
            return DIFFERS_LATE;
        }
        int left = Math.min(length - column * COLUMN_BYTES, COLUMN_BYTES + 1);
        long word = Bytes.topBytes(Bytes.getLong(key, offset + column * COLUMN_BYTES), Math.min(left, COLUMN_BYTES));
        long value = word >>> (Long.SIZE - VALUE_BITS) | left;
        return (long) (LAST_COLUMN - column) << VALUE_BITS | (value ^ inversion);
    }
}

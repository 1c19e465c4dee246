package io.ringsort.buffer.internal.guess;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.OpaqueOrder;
import java.util.List;

/** A {@link FieldGuess} for the commonest keys, big-endian integers at fixed places, which only need some bits flipped. */
final class FixedGuess implements OpaqueOrder.Guess {
    private final FieldGuess ofShortKeys;
    private final int[] offsets;
    private final int[] widths;
    private final long[] flips;
    private final int keyBytes;
    private final int sortKeyBytes;

    FixedGuess(List<Field> inTurn) {
        ofShortKeys = new FieldGuess(inTurn);
        offsets = inTurn.stream().mapToInt(Field::gap).toArray();
        widths = inTurn.stream().mapToInt(field -> field.shape().width()).toArray();
        flips = inTurn.stream()
                .mapToLong(field -> field.shape().signBit() ^ (field.descending() ? -1 : 0))
                .toArray();
        keyBytes = inTurn.stream()
                .mapToInt(field -> field.gap() + field.shape().width())
                .max()
                .orElse(0);
        sortKeyBytes = inTurn.stream().mapToInt(field -> field.shape().width()).sum();
    }

    static boolean covers(Field field) {
        return field.after() == null && field.shape().isBigEndianInteger();
    }

    @Override
    public void appendSortKey(byte[] key, int offset, int length, ByteSink out) {
        if (length < keyBytes) {
            ofShortKeys.appendSortKey(key, offset, length, out);
            return;
        }
        byte[] sortKey = out.reserve(sortKeyBytes);
        int at = out.length();
        for (int i = 0; i < flips.length; i++) { // each word's excess is overwritten by the next, or lies in the slack
            Bytes.putLong(sortKey, at, Bytes.getLong(key, offset + offsets[i]) ^ flips[i]);
            at += widths[i];
        }
        out.setLength(at);
    }
}

package io.ringsort.buffer.internal.guess;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.OpaqueOrder;
import java.util.List;

/** The guess that a comparator looks at some fields in turn, until one differs. */
final class FieldGuess implements OpaqueOrder.Guess {
    private final Field[] fields;

    /** Whether a field is found from the end of the one before it, which is then known already. */
    private final boolean[] follows;

    FieldGuess(List<Field> inTurn) {
        fields = inTurn.toArray(new Field[0]);
        follows = new boolean[fields.length];
        for (int i = 1; i < fields.length; i++) {
            follows[i] = fields[i - 1].equals(fields[i].after());
        }
    }

    @Override
    public void appendSortKey(byte[] key, int offset, int length, ByteSink out) {
        int limit = offset + Math.min(length, Keys.MAX_GUESSED_BYTES);
        int end = offset;
        for (int i = 0; i < fields.length; i++) {
            Field field = fields[i];
            int start = follows[i] ? field.startAfter(end, limit) : field.start(key, offset, limit);
            end = field.append(key, start, limit, i == fields.length - 1, out);
        }
    }
}

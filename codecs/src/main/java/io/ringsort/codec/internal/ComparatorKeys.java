package io.ringsort.codec.internal;

import io.ringsort.codec.Codec;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The sort keys of a comparator that can write them, in one sort. The types of its keys show only in their values, so it
 * may meet one that it cannot write at any time. Such a key is <i>partial</i>, and carries the object for the comparator
 * to finish with. Whole keys sort the same either way, so a sort stays on the radix path until the first partial one.
 *
 * <pre>
 * whole     | sort key | 00 |
 * partial   | the sort key so far | the encoded object | the length of the first: 4 | 01 |
 * </pre>
 */
public final class ComparatorKeys<T> {
    /** A comparator that can also write what it compares. */
    public interface Source<T> extends Comparator<T> {
        /** Appends bytes that are no prefix of another object's. Returns false if equal bytes leave the order open. */
        boolean appendSortKey(T object, ByteSink out);
    }

    private static final int WHOLE = 0;
    private static final int PARTIAL = 1;
    private static final int PARTIAL_TRAILER_BYTES = Integer.BYTES + 1;

    private final Codec<T> codec;
    private final Source<? super T> source;
    private final OpaqueOrder anyKeys = new OpaqueOrder(Slots::new);
    private volatile boolean metPartial;

    ComparatorKeys(Codec<T> codec, Source<? super T> source) {
        this.codec = codec;
        this.source = source;
    }

    Codec<T> codec() {
        return codec;
    }

    /** Appends the sort key of an object of the codec's. */
    @SuppressWarnings("unchecked") // as it says
    public void append(Object key, ByteSink out) {
        int start = out.length();
        if (source.appendSortKey((T) key, out)) {
            out.write(WHOLE);
            return;
        }
        metPartial = true;
        int length = out.length() - start;
        out.encode(codec, (T) key);
        out.writeInt(length);
        out.write(PARTIAL);
    }

    /** Has all sort keys compared as if some were partial. A merge that is under way could not follow a change. */
    public void expectPartial() {
        metPartial = true;
    }

    /** Returns an order for the sort keys that have been written so far, or for {@code any} that may come. */
    KeyOrder order(boolean any) {
        return any || metPartial ? anyKeys : WordOrder.UNSIGNED;
    }

    private final class Slots implements KeySlots {
        private final ByteSource decoder = new ByteSource();
        private final RangeSlots sortKeys;
        private final @Nullable T[] objects;

        @SuppressWarnings("unchecked") // the array never leaves this class
        Slots(int count) {
            sortKeys = new RangeSlots(
                    (left, from, length, right, rightFrom, rightLength) -> Arrays.compareUnsigned(
                            left, from, from + length, right, rightFrom, rightFrom + rightLength),
                    count);
            objects = (T[]) new Object[count];
        }

        @Override
        public void load(int slot, byte[] bytes, int offset, int length) {
            if (bytes[offset + length - 1] == WHOLE) {
                sortKeys.load(slot, bytes, offset, length);
                objects[slot] = null;
                return;
            }
            int end = offset + length - PARTIAL_TRAILER_BYTES;
            int known = Bytes.getInt(bytes, end);
            sortKeys.load(slot, bytes, offset, known);
            objects[slot] =
                    decoder.wrap(bytes, offset + known, end - offset - known).decodeOver(codec, objects[slot]);
        }

        @Override
        public int compare(int leftSlot, int rightSlot) {
            int order = sortKeys.compare(leftSlot, rightSlot);
            T left = objects[leftSlot];
            T right = objects[rightSlot];
            return order != 0 || left == null || right == null ? order : source.compare(left, right);
        }
    }
}

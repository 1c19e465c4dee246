package io.ringsort.codec.internal;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import java.util.Comparator;
import org.agrona.DirectBuffer;

/** Compares keys as objects, decoding each one once for each slot that it is loaded into. */
public record DecodedOrder<T>(Codec<T> codec, Comparator<? super T> order) implements RawComparator {
    @Override
    public int compare(DirectBuffer left, DirectBuffer right) {
        return KeySlots.compareOnce(newSlots(2), left, right);
    }

    @Override
    public RawComparator reversed() {
        return new DecodedOrder<>(codec, order.reversed());
    }

    KeyOrder forOneSort() {
        return order instanceof ComparatorKeys.Source<? super T> source
                ? SortKeyOrder.of(new ComparatorKeys<>(codec, source), this::newSlots)
                : OpaqueOrder.because(
                        order.equals(Comparator.naturalOrder()) || order.equals(Comparator.reverseOrder())
                                ? "only its compareTo can order a "
                                        + codec.type().getName()
                                : order.getClass().getName()
                                        + " is no SortOrder, and no chain that starts with Comparator.comparing",
                        this::newSlots);
    }

    /** A chain is not asked about a key and its copy, since it would read later keys, which may fail, though no two records tie. */
    KeySlots newSlots(int count) {
        RangeSlots encoded =
                order instanceof ComparatorKeys.Source ? new RangeSlots(DecodedOrder::mismatch, count) : null;
        ByteSource source = new ByteSource();
        @SuppressWarnings("unchecked") // the array never leaves this method
        T[] keys = (T[]) new Object[count];
        return new KeySlots() {
            @Override
            public void load(int slot, byte[] bytes, int offset, int length) {
                keys[slot] = source.wrap(bytes, offset, length).decodeOver(codec, keys[slot]);
                if (encoded != null) {
                    encoded.load(slot, bytes, offset, length);
                }
            }

            @Override
            public int compare(int left, int right) {
                return encoded != null && encoded.compare(left, right) == 0
                        ? 0
                        : order.compare(keys[left], keys[right]);
            }
        };
    }

    private static int mismatch(
            byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength) {
        return leftLength == rightLength && Bytes.equalWithSlack(left, leftOffset, right, rightOffset, leftLength)
                ? 0
                : 1;
    }
}

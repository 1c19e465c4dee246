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
                : new OpaqueOrder(this::newSlots);
    }

    KeySlots newSlots(int count) {
        ByteSource source = new ByteSource();
        @SuppressWarnings("unchecked") // the array never leaves this method
        T[] keys = (T[]) new Object[count];
        return new KeySlots() {
            @Override
            public void load(int slot, byte[] bytes, int offset, int length) {
                keys[slot] = source.wrap(bytes, offset, length).decodeOver(codec, keys[slot]);
            }

            @Override
            public int compare(int left, int right) {
                return order.compare(keys[left], keys[right]);
            }
        };
    }
}

package io.ringsort.codec.internal;

import org.agrona.DirectBuffer;

/** Numbered places that each hold one key, ready to be compared many times. It belongs to one thread at a time. */
public interface KeySlots {
    /** Puts a key in a slot. The bytes must not change while the slot is in use, and have {@link Bytes#SLACK}. */
    void load(int slot, byte[] bytes, int offset, int length);

    int compare(int leftSlot, int rightSlot);

    /** Serves {@code RawComparator.compare} for the built-in orders. Only users call that; a sort never does. */
    static int compareOnce(KeySlots slots, DirectBuffer left, DirectBuffer right) {
        slots.load(0, copyOf(left), 0, left.capacity());
        slots.load(1, copyOf(right), 0, right.capacity());
        return slots.compare(0, 1);
    }

    private static byte[] copyOf(DirectBuffer key) {
        ByteSink copy = new ByteSink(key.capacity());
        copy.write(key, 0, key.capacity());
        return copy.array();
    }
}

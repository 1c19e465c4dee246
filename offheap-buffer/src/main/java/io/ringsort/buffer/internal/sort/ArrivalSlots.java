package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeySlots;

/** Breaks an order's ties by when records arrived, so that a sort is stable whatever order it finds them in. */
final class ArrivalSlots implements KeySlots {
    private final KeySlots keys;
    private final Segment segment;
    private final long[] addresses;

    ArrivalSlots(KeySlots keys, int count, Segment segment) {
        this.keys = keys;
        this.segment = segment;
        addresses = new long[count];
    }

    /** Loads a key that ends with its entry's address. */
    @Override
    public void load(int slot, byte[] bytes, int offset, int length) {
        addresses[slot] = Bytes.getLong(bytes, offset + length - Long.BYTES);
        keys.load(slot, bytes, offset, length - Long.BYTES);
    }

    @Override
    public int compare(int left, int right) {
        int order = keys.compare(left, right);
        return order != 0 ? order : Long.compare(segment.arrival(addresses[left]), segment.arrival(addresses[right]));
    }
}

package io.ringsort.codec.internal;

import io.ringsort.codec.RawComparator;
import org.agrona.concurrent.UnsafeBuffer;

/** Slots that only remember where their keys are, for an order that compares bytes. */
public final class RangeSlots implements KeySlots {
    /** Compares two keys in place. */
    @FunctionalInterface
    public interface RangeComparator {
        int compare(byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength);
    }

    private final RangeComparator order;
    private final byte[][] arrays;
    private final int[] offsets;
    private final int[] lengths;

    public RangeSlots(RangeComparator order, int count) {
        this.order = order;
        arrays = new byte[count][];
        offsets = new int[count];
        lengths = new int[count];
    }

    static RangeSlots calling(RawComparator comparator, int count) {
        UnsafeBuffer leftView = new UnsafeBuffer();
        UnsafeBuffer rightView = new UnsafeBuffer();
        return new RangeSlots(
                (left, leftOffset, leftLength, right, rightOffset, rightLength) -> {
                    leftView.wrap(left, leftOffset, leftLength);
                    rightView.wrap(right, rightOffset, rightLength);
                    return comparator.compare(leftView, rightView);
                },
                count);
    }

    @Override
    public void load(int slot, byte[] bytes, int offset, int length) {
        if (arrays[slot] != bytes) { // skips the collector's write barrier in the usual case
            arrays[slot] = bytes;
        }
        offsets[slot] = offset;
        lengths[slot] = length;
    }

    @Override
    public int compare(int left, int right) {
        return order.compare(arrays[left], offsets[left], lengths[left], arrays[right], offsets[right], lengths[right]);
    }
}

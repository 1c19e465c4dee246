package io.ringsort.codec.internal;

import java.util.function.IntFunction;

/**
 * An order that can only be asked about two keys at a time.
 *
 * @param slots makes a given number of slots, once for each thread that compares
 * @param oneThread whether all slots share state, so that only one thread may use them at a time
 */
public record OpaqueOrder(IntFunction<KeySlots> slots, boolean oneThread) implements KeyOrder {
    @Override
    public KeySlots newSlots(int count) {
        return slots.apply(count);
    }
}

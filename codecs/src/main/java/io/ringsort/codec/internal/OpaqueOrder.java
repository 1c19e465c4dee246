package io.ringsort.codec.internal;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An order that can only be asked about two keys at a time. It remembers what its sorts have guessed about it. */
public final class OpaqueOrder implements KeyOrder {
    /** An order of bytes that seems to be this one. It may be wrong about any key, so it never decides a result. */
    public interface Guess {
        /** Appends bytes whose unsigned order is the guessed one. The key may be any bytes, with {@link Bytes#SLACK}. */
        void appendSortKey(byte[] key, int offset, int length, ByteSink out);
    }

    private final IntFunction<KeySlots> slots;
    private final boolean oneThread;

    /** Any thread that has sorted a sample writes it, and every later sort and merge starts from it. */
    private volatile @Nullable Guess guess;

    /**
     * @param slots makes a given number of slots, once for each thread that compares
     * @param oneThread whether all slots share state, so that only one thread may use them at a time
     */
    public OpaqueOrder(IntFunction<KeySlots> slots, boolean oneThread) {
        this.slots = slots;
        this.oneThread = oneThread;
    }

    @Override
    public KeySlots newSlots(int count) {
        return slots.apply(count);
    }

    public boolean oneThread() {
        return oneThread;
    }

    public @Nullable Guess guess() {
        return guess;
    }

    public void remember(@Nullable Guess newGuess) {
        guess = newGuess;
    }
}

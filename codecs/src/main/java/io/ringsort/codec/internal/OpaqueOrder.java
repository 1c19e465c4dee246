package io.ringsort.codec.internal;

import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An order that can only be asked about two keys at a time. It remembers what its sorts have guessed about it. */
public final class OpaqueOrder implements KeyOrder {
    /** An order of bytes that seems to be this one. It may be wrong about any key, so it never decides a result. */
    public interface Guess {
        /** Appends bytes whose unsigned order is the guessed one. The key may be any bytes, with {@link Bytes#SLACK}. */
        void appendSortKey(byte[] key, int offset, int length, ByteSink out);
    }

    private static final String ONLY_COMPARES = "the order can only compare two keys";

    private final IntFunction<KeySlots> slots;
    private final boolean callsUsersCode;
    private final String reason;
    private final UnaryOperator<@Nullable Guess> knowledge;

    /** Any thread that has sorted a sample writes it, and every later sort starts from it. */
    private volatile @Nullable Guess guess;

    /**
     * Makes an order that calls users' code.
     *
     * @param slots makes a given number of slots, once for each thread that compares
     */
    public OpaqueOrder(IntFunction<KeySlots> slots) {
        this(slots, true, ONLY_COMPARES, UnaryOperator.identity());
    }

    /** @param knowledge is {@link #withKnown} */
    OpaqueOrder(
            IntFunction<KeySlots> slots,
            boolean callsUsersCode,
            String reason,
            UnaryOperator<@Nullable Guess> knowledge) {
        this.reason = reason;
        this.knowledge = knowledge;
        this.slots = slots;
        this.callsUsersCode = callsUsersCode;
    }

    /** Makes an order whose sets of slots are known to share no state. */
    public static OpaqueOrder threadSafe(IntFunction<KeySlots> slots) {
        return new OpaqueOrder(slots, false, ONLY_COMPARES, UnaryOperator.identity());
    }

    /** Makes an order that calls users' code, and says in its {@link #path} why it must. */
    public static OpaqueOrder because(String reason, IntFunction<KeySlots> slots) {
        return new OpaqueOrder(slots, true, reason, UnaryOperator.identity());
    }

    @Override
    public String path() {
        return "comparison path: " + reason;
    }

    /** Returns the guess to sort by: what the order knows of its own sort keys, and then what was learnt from a sample. */
    public @Nullable Guess withKnown(@Nullable Guess learnt) {
        return knowledge.apply(learnt);
    }

    @Override
    public KeySlots newSlots(int count) {
        return slots.apply(count);
    }

    @Override
    public boolean callsUsersCode() {
        return callsUsersCode;
    }

    public @Nullable Guess guess() {
        return guess;
    }

    public void remember(@Nullable Guess newGuess) {
        guess = newGuess;
    }
}

package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.WordOrder;

/**
 * Gives each lane of a {@link Merger} a code for its record. The smaller code wins a match without anyone reading a key,
 * and the referee decides between equal ones.
 */
abstract class Referee {
    /** The code of a lane that has no more records in this partition. A key may have it too, and wins the tie. */
    static final long DRAINED = Long.MAX_VALUE;

    final RecordReader[] lanes;

    Referee(RecordReader[] lanes) {
        this.lanes = lanes;
    }

    static Referee of(KeyOrder order, RecordReader[] lanes) {
        if (order instanceof WordOrder words) {
            return words.hasOneWord() ? new ByWord(words, lanes) : new PrefixReferee(words, lanes);
        }
        return new BySlots(order.newSlots(lanes.length), lanes);
    }

    /** Moves a lane to its first record in the partition, and returns its code. */
    abstract long first(int lane);

    /** Moves the lane that has won to its next record, and returns its code. {@code out} ends with the one before. */
    long next(int lane, ByteSink out) {
        return first(lane);
    }

    /** Returns whether a lane's code says that its key is the same again, so that it would win every match. */
    abstract boolean repeats(long code, long previousCode);

    /** Compares two lanes' keys, which have the same {@code code}. */
    abstract int compare(int left, int right, long code);

    /** Returns the code with which the loser of the last {@link #compare} stays in the tree. */
    long loserCode(long code) {
        return code;
    }

    /** For numbers, whose word is all of the key. */
    private static final class ByWord extends Referee {
        private final WordOrder order;

        ByWord(WordOrder order, RecordReader[] lanes) {
            super(lanes);
            this.order = order;
        }

        @Override
        long first(int lane) {
            RecordReader record = lanes[lane];
            return record.next()
                    ? Entries.flip(order.firstWord(record.array(), record.keyOffset(), record.keyLength()))
                    : DRAINED;
        }

        @Override
        boolean repeats(long code, long previousCode) {
            return code == previousCode && code != DRAINED;
        }

        @Override
        int compare(int left, int right, long code) {
            return 0;
        }
    }

    /** For opaque orders, where every match is a tie. */
    private static final class BySlots extends Referee {
        private final KeySlots slots;

        BySlots(KeySlots slots, RecordReader[] lanes) {
            super(lanes);
            this.slots = slots;
        }

        @Override
        long first(int lane) {
            RecordReader record = lanes[lane];
            if (!record.next()) {
                return DRAINED;
            }
            slots.load(lane, record.array(), record.keyOffset(), record.keyLength());
            return 0;
        }

        @Override
        boolean repeats(long code, long previousCode) {
            return false;
        }

        @Override
        int compare(int left, int right, long code) {
            return slots.compare(left, right);
        }
    }
}

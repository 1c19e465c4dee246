package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/**
 * A table's native memory: slots for open addressing, and after them an arena for records that are too long for a slot.
 *
 * <pre>
 * a slot     | first word of the key | second word | state | value word |
 * the state  | partition: 24 | length code: 8 | content: 32 |, or 0 if the slot is free
 * </pre>
 *
 * A key of up to 16 bytes is its two words, padded with zeros. A longer one is its hash and its length there, and always has
 * a record in the arena. The top half of the state and the two words are the key's <i>name</i>.
 */
final class Slots {
    static final int BYTES = 4 * Long.BYTES;
    static final int MAX_SHORT_KEY = 2 * Long.BYTES;
    static final int LONG_KEY = 0xff;

    /** The content: a value of 0 to 8 bytes at the top of the value word has its length as its code. */
    static final int IN_ARENA = 0x10;

    /** A flag of the content: the record has gone on, and only its key counts. */
    private static final int PASSED = 0x20;

    /** Most keys lie this close to their home. */
    private static final int QUICK_PROBES = 3;

    private static final int STATE = 2 * Long.BYTES;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
    private static final long SECOND_MULTIPLIER = 0xc2b2ae3d27d4eb4fL;

    final int count;

    /** The offset after the last slot. */
    final long end;

    private final Memory memory;
    private final long arenaBytes;
    private long recordBytes;

    /** Lays out free slots. */
    Slots(Memory memory, int count, long arenaBytes) {
        this.memory = memory;
        this.count = count;
        this.arenaBytes = arenaBytes;
        end = (long) count * BYTES;
        for (long slot = 0; slot < end; slot += BYTES) {
            set(slot, 0, 0);
        }
    }

    Memory memory() {
        return memory;
    }

    /** @param lengthCode one more than a short key's length, or {@link #LONG_KEY} */
    static long name(int partition, int lengthCode) {
        return (long) (partition << Byte.SIZE | lengthCode) << Integer.SIZE;
    }

    static long nameIn(long state) {
        return state & -1L << Integer.SIZE;
    }

    static int partition(long state) {
        return (int) (state >>> Integer.SIZE + Byte.SIZE);
    }

    /** Returns more than {@link #MAX_SHORT_KEY} for a long key. */
    static int keyLength(long state) {
        return ((int) (state >>> Integer.SIZE) & LONG_KEY) - 1;
    }

    static long state(long name, int content) {
        return name | content;
    }

    static int content(long state) {
        return (int) state;
    }

    static boolean isInArena(long state) {
        return (content(state) & IN_ARENA) != 0;
    }

    static boolean isPassed(long state) {
        return (content(state) & PASSED) != 0;
    }

    /** Returns the state of a slot whose record has gone on. */
    static long passed(long state) {
        return state | PASSED;
    }

    /** Returns the first slot to look in. Slots follow the order of the hashes, so growing writes them in sequence. */
    long home(long first, long second, long name) {
        long hash = first * GOLDEN_RATIO + Long.rotateLeft(second * SECOND_MULTIPLIER, 29) + name;
        hash = (hash ^ hash >>> 29 ^ first >>> 40) * GOLDEN_RATIO;
        return ((hash >>> Integer.SIZE) * count >>> Integer.SIZE) * BYTES;
    }

    long after(long slot) {
        return slot + BYTES == end ? 0 : slot + BYTES;
    }

    /** Returns the first slot with a key's two words that is near its home, or -1. Only its state says if it has the key. */
    long near(long home, long first, long second) {
        long slot = home;
        while (difference(slot, first, second) != 0) {
            slot += BYTES;
            if (slot == end || slot > home + QUICK_PROBES * BYTES) {
                return -1;
            }
        }
        return slot;
    }

    int touch(long[] offsets, int length) {
        return memory.touch(offsets, length);
    }

    /** Returns 0 if a slot has these words. */
    long difference(long slot, long first, long second) {
        return (first(slot) ^ first) | (second(slot) ^ second);
    }

    long first(long slot) {
        return memory.getLong(slot);
    }

    long second(long slot) {
        return memory.getSecondLong(slot);
    }

    long state(long slot) {
        return memory.getLong(slot + STATE);
    }

    long value(long slot) {
        return memory.getSecondLong(slot + STATE);
    }

    void setKey(long slot, long first, long second) {
        memory.putLongs(slot, first, second);
    }

    void set(long slot, long state, long value) {
        memory.putLongs(slot + STATE, state, value);
    }

    /** Returns what the records in the arena take. */
    long recordBytes() {
        return recordBytes;
    }

    boolean arenaCanTake(int length) {
        return length <= arenaBytes - recordBytes;
    }

    /** Copies a record to the arena, and returns its value word: {@code | length: 24 | offset: 40 |}. */
    long allocate(RecordView record) {
        int length = record.end() - record.start();
        long place = (long) length << Entries.OFFSET_BITS | end + recordBytes;
        recordBytes += length;
        overwrite(place, record);
        return place;
    }

    void overwrite(long place, RecordView record) {
        memory.copyFrom(record.array(), record.start(), Entries.offsetIn(place), lengthAt(place));
    }

    static int lengthAt(long place) {
        return (int) (place >>> Entries.OFFSET_BITS);
    }

    /** Appends the record of a slot that is not free. */
    void copyRecord(long slot, ByteSink out) {
        long state = state(slot);
        int at = out.length();
        if (isInArena(state)) {
            int length = lengthAt(value(slot));
            memory.copyTo(Entries.offsetIn(value(slot)), out.reserve(length), at, length);
            out.setLength(at + length);
            return;
        }
        int keyLength = keyLength(state);
        int valueLength = content(state) & ~PASSED;
        byte[] bytes = out.reserve(RecordView.SHORT_HEADER + MAX_SHORT_KEY + Long.BYTES);
        int key = at + RecordView.SHORT_HEADER;
        bytes[at] = (byte) keyLength;
        bytes[at + 1] = (byte) valueLength;
        Bytes.putLong(bytes, key, first(slot));
        Bytes.putLong(bytes, key + Long.BYTES, second(slot));
        Bytes.putLong(bytes, key + keyLength, value(slot));
        out.setLength(key + keyLength + valueLength);
    }
}

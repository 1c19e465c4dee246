package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.combine.Fold;
import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Holds the latest record of each key, and lets a repeat of the key go into it: by the sort's fold, or without one by counting
 * a value that is the same again. Where neither works, the held record goes on to the ring and the new one takes its place.
 * So values keep their order. A key for which there is no room passes by.
 */
final class KeyTable {
    private static final int BATCH = Prefetcher.BATCH;

    /** Bounds the work for keys that were chosen to collide. */
    private static final int MAX_PROBES = 32;

    private static final int QUICK_PROBES = 3;
    private static final long NO_SLOT = -1;

    /** By a key's length, the bits of its two words that it covers. */
    private static final long[] FIRST_WORD = masks(0);

    private static final long[] SECOND_WORD = masks(Long.BYTES);

    private final @Nullable Fold fold;
    private final boolean keepsFirst;

    /** The length of the values that fold as words, or none that a value can have. */
    private final int wordBytes;

    private final Trailer trailer;
    private final Overflow out;
    private final RecordView added = new RecordView();
    private final RecordView held = new RecordView();
    private final ByteSink heldBytes = new ByteSink();
    private final ByteSink scratch = new ByteSink();

    // The batch in hand.
    private final int[] starts = new int[BATCH];
    private final long[] firsts = new long[BATCH];
    private final long[] seconds = new long[BATCH];
    private final long[] states = new long[BATCH];
    private final long[] values = new long[BATCH];
    private final long[] homes = new long[BATCH];
    private final long[] places = new long[BATCH];

    private Slots slots;
    private int keys;
    private boolean arenaIsFull;
    private long absorbed;

    /** Keeps the compiler from dropping the loads that prefetch. */
    @SuppressWarnings("unused")
    private int prefetched;

    KeyTable(Slots slots, @Nullable Fold fold, Trailer trailer, Overflow out) {
        this.slots = slots;
        this.fold = fold;
        this.trailer = trailer;
        this.out = out;
        keepsFirst = fold != null && fold.keepsFirst();
        wordBytes = fold == null ? -1 : fold.wordBytes();
    }

    private static long[] masks(int skipped) {
        long[] masks = new long[Slots.MAX_SHORT_KEY + 1];
        Arrays.setAll(masks, length -> Bytes.topBytes(-1, Math.max(0, Math.min(length - skipped, Long.BYTES))));
        return masks;
    }

    /** Returns how many keys fit in so many slots before searches grow long. */
    static long capacityOf(long slotCount) {
        return slotCount * 11 / 16;
    }

    Slots slots() {
        return slots;
    }

    int keys() {
        return keys;
    }

    boolean isFull() {
        return keys >= capacityOf(slots.count) || arenaIsFull;
    }

    /** Returns how many records have gone into others. */
    long absorbed() {
        return absorbed;
    }

    /** Takes up to a batch of records from {@code offset} on, and returns the offset after them. */
    int add(byte[] frame, int offset, int count) {
        int end = offset;
        for (int i = 0; i < count; i++) {
            end = describe(frame, end, i);
        }
        prefetched = slots.touch(homes, count);
        if (slots.arenaUsed() > (long) keys * Long.BYTES) { // it is not only a few long keys that lie there

            prefetchArena(count);
        }
        absorb(frame, count);
        return end;
    }

    /** Puts the record at {@code at} in the batch, and returns the offset after it. */
    private int describe(byte[] frame, int at, int i) {
        int keyLength = frame[at];
        int valueLength = frame[at + 1];
        if ((keyLength | valueLength | Slots.MAX_SHORT_KEY - keyLength | Long.BYTES - valueLength) < 0) {
            return describeLong(frame, at, i);
        }
        int key = at + RecordView.SHORT_HEADER;
        int end = key + keyLength + valueLength;
        values[i] = Bytes.getLong(frame, key + keyLength) & FIRST_WORD[valueLength];
        place(
                i,
                at,
                Bytes.getLong(frame, key) & FIRST_WORD[keyLength],
                Bytes.getLong(frame, key + Long.BYTES) & SECOND_WORD[keyLength],
                Slots.state(Slots.name(trailer.partition(Bytes.getLong(frame, end)), keyLength + 1), valueLength));
        return end + trailer.bytes();
    }

    private int describeLong(byte[] frame, int at, int i) {
        added.wrap(frame, at);
        int key = added.keyOffset();
        int length = added.keyLength();
        boolean shortKey = length <= Slots.MAX_SHORT_KEY;
        long name = Slots.name(
                trailer.partition(Bytes.getLong(frame, added.end())), shortKey ? length + 1 : Slots.LONG_KEY);
        place(
                i,
                at,
                shortKey ? Bytes.getLong(frame, key) & FIRST_WORD[length] : Bytes.mixWithSlack(frame, key, length, 0),
                shortKey ? Bytes.getLong(frame, key + Long.BYTES) & SECOND_WORD[length] : length,
                Slots.state(name, Slots.IN_ARENA));
        return added.end() + trailer.bytes();
    }

    private void place(int i, int start, long first, long second, long state) {
        starts[i] = start;
        firsts[i] = first;
        seconds[i] = second;
        states[i] = state;
        homes[i] = slots.home(first, second, Slots.nameIn(state));
    }

    private void prefetchArena(int count) {
        for (int i = 0; i < count; i++) {
            boolean inArena = (Slots.content(slots.state(homes[i])) & Slots.IN_ARENA) != 0;
            places[i] = inArena ? Entries.offsetIn(slots.value(homes[i])) : 0;
        }
        prefetched = slots.touch(places, count);
    }

    /** Most records of an input that pays are short, and find their key in the first few slots. */
    private void absorb(byte[] frame, int count) {
        int quick = 0;
        for (int i = 0; i < count; i++) {
            if (tryAbsorbWord(i)) {
                quick++;
            } else {
                addSlowly(frame, i);
            }
        }
        absorbed += quick;
    }

    private boolean tryAbsorbWord(int i) {
        Slots table = slots;
        long slot = homes[i];
        for (int probe = 0; !table.has(slot, firsts[i], seconds[i]); probe++) {
            if (probe == QUICK_PROBES) {
                return false;
            }
            slot = table.after(slot);
        }
        return fold == null ? tryCount(slot, states[i], values[i]) : tryFold(fold, slot, states[i], values[i]);
    }

    private boolean tryCount(long slot, long newState, long value) {
        long state = slots.state(slot);
        long repeats = state - newState;
        if (repeats < 0
                || repeats >= Trailer.MAX_REPEATS
                || slots.value(slot) != value
                || Slots.content(newState) == Slots.IN_ARENA) {
            return false;
        }
        slots.set(slot, state + 1, value);
        return true;
    }

    private boolean tryFold(Fold folding, long slot, long newState, long value) {
        long state = slots.state(slot);
        if (state != newState || Slots.content(state) != wordBytes) {
            return keepsFirst && isSameShortKey(state, newState);
        }
        slots.set(slot, state, folding.foldWords(slots.value(slot), value));
        return true;
    }

    private static boolean isSameShortKey(long state, long other) {
        return Slots.nameIn(state) == Slots.nameIn(other) && Slots.keyLength(state) <= Slots.MAX_SHORT_KEY;
    }

    private void addSlowly(byte[] frame, int i) {
        added.wrap(frame, starts[i]);
        long slot = find(i);
        if (slot == NO_SLOT) {
            passAdded(i);
        } else if (slots.state(slot) == 0) {
            insert(slot, i);
        } else if (keepsFirst || tryAbsorbRecord(slot)) {
            absorbed++;
        } else {
            pass(slot);
            if (!tryHoldAdded(slot, i)) {
                passAdded(i);
            }
        }
    }

    /** Returns the slot of the added record's key, or the free one that it would take. */
    private long find(int i) {
        long slot = homes[i];
        for (int probe = 0; probe < MAX_PROBES; probe++, slot = slots.after(slot)) {
            long state = slots.state(slot);
            if (state == 0) {
                return slot;
            }
            if (Slots.nameIn(state) == Slots.nameIn(states[i])
                    && slots.has(slot, firsts[i], seconds[i])
                    && (added.keyLength() <= Slots.MAX_SHORT_KEY || GroupKey.sameKeyBytes(load(slot), added))) {
                return slot;
            }
        }
        return NO_SLOT;
    }

    private RecordView load(long slot) {
        heldBytes.setLength(0);
        slots.copyRecord(slot, heldBytes);
        held.wrap(heldBytes.array(), 0);
        return held;
    }

    private void insert(long slot, int i) {
        if (isFull() || !tryHoldAdded(slot, i)) {
            passAdded(i);
            return;
        }
        slots.setKey(slot, firsts[i], seconds[i]);
        keys++;
        if (keepsFirst) { // nothing can change it, and so it need not wait
            pass(slot);
        }
    }

    private boolean tryHoldAdded(long slot, int i) {
        if (Slots.content(states[i]) != Slots.IN_ARENA) {
            slots.set(slot, states[i], values[i]);
            return true;
        }
        int length = added.end() - starts[i];
        long place = slots.value(slot);
        if ((Slots.content(slots.state(slot)) & Slots.IN_ARENA) != 0 && Slots.lengthAt(place) == length) {
            slots.overwrite(place, added.array(), starts[i]);
        } else if (slots.arenaCanTake(length)) {
            place = slots.allocate(added.array(), starts[i], length);
        } else {
            arenaIsFull = true;
            return false;
        }
        slots.set(slot, states[i], place);
        return true;
    }

    private boolean tryAbsorbRecord(long slot) {
        long state = slots.state(slot);
        if ((Slots.content(state) & Slots.PASSED) != 0) {
            return false;
        }
        if (added.keyLength() <= Slots.MAX_SHORT_KEY) { // a long one was loaded to be compared
            load(slot);
        }
        if (fold == null) {
            boolean counts = Slots.repeats(state) < Trailer.MAX_REPEATS
                    && held.valueLength() == added.valueLength()
                    && Bytes.equalWithSlack(
                            held.array(), held.valueOffset(), added.array(), added.valueOffset(), held.valueLength());
            slots.set(slot, counts ? state + 1 : state, slots.value(slot));
            return counts;
        }
        if (!fold.foldInPlace(held, added, scratch)) {
            return false;
        }
        if (Slots.content(state) == Slots.IN_ARENA) {
            slots.overwrite(slots.value(slot), held.array(), 0);
        } else {
            slots.set(slot, state, Bytes.topBytes(Bytes.getLong(held.array(), held.valueOffset()), held.valueLength()));
        }
        return true;
    }

    private void passAdded(int i) {
        added.copyTo(out.begin());
        out.end(Slots.partition(states[i]), 0);
    }

    /** Sends a slot's record on, if it has one. The slot keeps its key. */
    private void pass(long slot) {
        long state = slots.state(slot);
        if (state != 0 && (Slots.content(state) & Slots.PASSED) == 0) {
            slots.copyRecord(slot, out.begin());
            slots.set(slot, Slots.state(Slots.nameIn(state), Slots.content(state) | Slots.PASSED), slots.value(slot));
            out.end(Slots.partition(state), Slots.repeats(state));
        }
    }

    /** Sends on what is held for the key of the record at {@code offset}, which is too large to be added. */
    void passKeyOf(byte[] frame, int offset) {
        describeLong(frame, offset, 0);
        long slot = find(0);
        if (slot != NO_SLOT) {
            pass(slot);
        }
    }

    void passAll() {
        for (long slot = 0; !keepsFirst && slot < slots.end(); slot += Slots.BYTES) {
            pass(slot);
        }
    }

    /** Moves to free slots, whose arena is no smaller than what this one uses. */
    void moveTo(Slots larger) {
        keys = 0;
        for (long slot = 0; slot < slots.end(); slot += Slots.BYTES) {
            if (slots.state(slot) != 0) {
                move(slot, larger);
            }
        }
        slots = larger;
        arenaIsFull = false;
    }

    private void move(long slot, Slots larger) {
        long state = slots.state(slot);
        long target = larger.home(slots.first(slot), slots.second(slot), Slots.nameIn(state));
        for (int probe = 1; larger.state(target) != 0; probe++, target = larger.after(target)) {
            if (probe == MAX_PROBES) {
                pass(slot);
                return;
            }
        }
        boolean inArena = (Slots.content(state) & Slots.IN_ARENA) != 0;
        long value = inArena ? larger.allocate(load(slot).array(), 0, heldBytes.length()) : slots.value(slot);
        larger.setKey(target, slots.first(slot), slots.second(slot));
        larger.set(target, state, value);
        keys++;
    }
}

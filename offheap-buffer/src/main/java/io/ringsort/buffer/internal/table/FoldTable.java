package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.FrameWriter;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/**
 * Holds a record for each key, and folds later values of the key into it. Where the result does not fit, the held record goes
 * on to the ring and the new one takes its place, so values keep their order. A key for which there is no room passes by.
 */
final class FoldTable {
    private static final long NO_SLOT = -1;

    /** Bounds the work for keys that were chosen to collide. */
    private static final int MAX_PROBES = 32;

    private final KeyBatch batch;
    private final FrameWriter out;
    private final Fold fold;
    private final boolean keepsFirst;

    /** The length of the values that fold as words, or none that a value can have. */
    private final int wordBytes;

    /** Where the search for each key of the batch starts. */
    private final long[] homes = new long[KeyBatch.SIZE];

    private final long[] places = new long[KeyBatch.SIZE];
    private final RecordView held = new RecordView();
    private final ByteSink heldBytes = new ByteSink();
    private final ByteSink scratch = new ByteSink();
    private Slots slots;
    private int keys;
    private boolean arenaIsFull;
    private long absorbed;

    /** Keeps the compiler from dropping the loads that prefetch. */
    @SuppressWarnings("unused")
    private int prefetched;

    FoldTable(Slots slots, KeyBatch batch, FrameWriter out, Fold fold) {
        this.slots = slots;
        this.batch = batch;
        this.out = out;
        this.fold = fold;
        keepsFirst = fold.keepsFirst();
        wordBytes = fold.wordBytes();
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

    /** Returns how many records have been folded into others. */
    long absorbed() {
        return absorbed;
    }

    /** Takes the records that the batch has read. */
    void add() {
        int count = batch.count();
        findHomes(count);
        prefetched = slots.touch(homes, count);
        if (slots.recordBytes() > (long) keys * Long.BYTES) { // more than a few keys are in the arena
            prefetchArena(count);
        }
        int kept = 0;
        for (int i = absorbQuickly(0); i < count; i = absorbQuickly(i + 1)) {
            kept += addSlowly(i) ? 0 : 1;
        }
        absorbed += count - kept;
    }

    private void findHomes(int count) {
        for (int i = 0; i < count; i++) {
            homes[i] = slots.home(batch.firsts[i], batch.seconds[i], Slots.nameIn(batch.states[i]));
        }
    }

    private void prefetchArena(int count) {
        for (int i = 0; i < count; i++) {
            places[i] = Slots.isInArena(slots.state(homes[i])) ? Entries.offsetIn(slots.value(homes[i])) : 0;
        }
        prefetched = slots.touch(places, count);
    }

    /** Absorbs the batch's records from {@code first} on while their slots alone suffice, and returns where it stopped. */
    private int absorbQuickly(int first) {
        return keepsFirst ? dropRepeats(first) : foldWords(first);
    }

    private int foldWords(int first) {
        Slots table = slots;
        int count = batch.count();
        for (int i = first; i < count; i++) {
            long state = batch.states[i];
            long slot = table.near(homes[i], batch.firsts[i], batch.seconds[i]);
            if (slot < 0 || table.state(slot) != state || Slots.content(state) != wordBytes) {
                return i;
            }
            table.set(slot, state, fold.foldWords(table.value(slot), batch.values[i]));
        }
        return count;
    }

    private int dropRepeats(int first) {
        int count = batch.count();
        for (int i = first; i < count; i++) {
            long name = Slots.nameIn(batch.states[i]);
            long slot = slots.near(homes[i], batch.firsts[i], batch.seconds[i]);
            if (slot < 0 || Slots.nameIn(slots.state(slot)) != name || Slots.keyLength(name) > Slots.MAX_SHORT_KEY) {
                return i;
            }
        }
        return count;
    }

    /** Returns whether the record was folded into another. */
    private boolean addSlowly(int i) {
        RecordView added = batch.record(i);
        long slot = find(i, added);
        if (slot == NO_SLOT) {
            passBy(i, added);
        } else if (slots.state(slot) == 0) {
            insert(slot, i, added);
        } else if (tryFold(slot, i, added)) {
            return true;
        } else {
            pass(slot);
            if (!tryHold(slot, i, added)) {
                passBy(i, added);
            }
        }
        return false;
    }

    /** Returns the slot of a record's key, or the free one that it would take. */
    private long find(int i, RecordView added) {
        long slot = homes[i];
        for (int probe = 0; probe < MAX_PROBES; probe++, slot = slots.after(slot)) {
            long state = slots.state(slot);
            if (state == 0) {
                return slot;
            }
            if (Slots.nameIn(state) == Slots.nameIn(batch.states[i])
                    && slots.difference(slot, batch.firsts[i], batch.seconds[i]) == 0
                    && (added.keyLength() <= Slots.MAX_SHORT_KEY || GroupKey.sameKeyBytes(load(slot), added))) {
                return slot;
            }
        }
        return NO_SLOT;
    }

    /** Folds {@code added} into the slot that was just found for it, or returns false and changes nothing. */
    private boolean tryFold(long slot, int i, RecordView added) {
        long state = slots.state(slot);
        if (keepsFirst || Slots.isPassed(state)) {
            return keepsFirst;
        }
        if (state == batch.states[i] && Slots.content(state) == wordBytes) {
            slots.set(slot, state, fold.foldWords(slots.value(slot), batch.values[i]));
            return true;
        }
        if (added.keyLength() <= Slots.MAX_SHORT_KEY) { // a longer key's record was loaded to be compared
            load(slot);
        }
        if (!fold.foldInPlace(held, added, scratch)) {
            return false;
        }
        if (Slots.isInArena(state)) {
            slots.overwrite(slots.value(slot), held);
        } else {
            slots.set(slot, state, Bytes.topBytes(Bytes.getLong(held.array(), held.valueOffset()), held.valueLength()));
        }
        return true;
    }

    /** Returns a copy of a slot's record, which lasts until the next. */
    private RecordView load(long slot) {
        heldBytes.setLength(0);
        slots.copyRecord(slot, heldBytes);
        held.wrap(heldBytes.array(), 0);
        return held;
    }

    /** Where later values change nothing, the record need not wait, and a short key's slot needs only the key. */
    private void insert(long slot, int i, RecordView added) {
        boolean holdsKeyAlone = keepsFirst && added.keyLength() <= Slots.MAX_SHORT_KEY;
        if (isFull() || (!holdsKeyAlone && !tryHold(slot, i, added))) {
            passBy(i, added);
            return;
        }
        slots.setKey(slot, batch.firsts[i], batch.seconds[i]);
        keys++;
        if (holdsKeyAlone) {
            slots.set(slot, Slots.passed(Slots.nameIn(batch.states[i])), 0);
            passBy(i, added);
        } else if (keepsFirst) {
            pass(slot);
        }
    }

    /** Makes {@code added} the slot's record, or returns false and changes nothing. */
    private boolean tryHold(long slot, int i, RecordView added) {
        long value = batch.values[i];
        if (Slots.isInArena(batch.states[i])) {
            value = slots.value(slot);
            int length = added.end() - added.start();
            if (Slots.isInArena(slots.state(slot)) && Slots.lengthAt(value) == length) {
                slots.overwrite(value, added);
            } else if (slots.arenaCanTake(length)) {
                value = slots.allocate(added);
            } else {
                arenaIsFull = true;
                return false;
            }
        }
        slots.set(slot, batch.states[i], value);
        return true;
    }

    private void passBy(int i, RecordView added) {
        added.copyTo(out.begin());
        out.end(Slots.partition(batch.states[i]));
    }

    /** Sends a slot's record on, if it has one. The slot keeps its key. */
    private void pass(long slot) {
        long state = slots.state(slot);
        if (state != 0 && !Slots.isPassed(state)) {
            slots.copyRecord(slot, out.begin());
            slots.set(slot, Slots.passed(state), slots.value(slot));
            out.end(Slots.partition(state));
        }
    }

    /** Sends on what is held for the key of the batch's only record, which is too large to be added. */
    void passKey() {
        findHomes(1);
        long slot = find(0, batch.record(0));
        if (slot != NO_SLOT) {
            pass(slot);
        }
    }

    void passAll() {
        for (long slot = 0; slot < slots.end && !keepsFirst; slot += Slots.BYTES) {
            pass(slot);
        }
    }

    /** Moves to free slots, whose arena is no smaller than what this one uses. */
    void moveTo(Slots larger) {
        keys = 0;
        for (long slot = 0; slot < slots.end; slot += Slots.BYTES) {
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
        larger.setKey(target, slots.first(slot), slots.second(slot));
        larger.set(target, state, Slots.isInArena(state) ? larger.allocate(load(slot)) : slots.value(slot));
        keys++;
    }
}

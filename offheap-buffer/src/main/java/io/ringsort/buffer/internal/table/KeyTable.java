package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Overflow;
import io.ringsort.codec.internal.ByteSink;

/**
 * Holds a record for each key, and lets later records of the key go into it, in the way of the subclass. Where that does not
 * work, the held record goes on and the new one takes its place, so values keep their order. A key for which there is no room
 * passes by.
 */
abstract sealed class KeyTable permits FoldTable, GroupTable {
    private static final long NO_SLOT = -1;

    /** Bounds the work for keys that were chosen to collide. */
    private static final int MAX_PROBES = 32;

    final KeyBatch batch;
    final Overflow out;

    /** Where the search for each key of the batch starts. */
    final long[] homes = new long[KeyBatch.SIZE];

    Slots slots;

    private final long[] places = new long[KeyBatch.SIZE];
    private final RecordView held = new RecordView();
    private final ByteSink heldBytes = new ByteSink();
    private int keys;
    private boolean arenaIsFull;
    private long absorbed;

    /** Keeps the compiler from dropping the loads that prefetch. */
    @SuppressWarnings("unused")
    private int prefetched;

    KeyTable(Slots slots, KeyBatch batch, Overflow out) {
        this.slots = slots;
        this.batch = batch;
        this.out = out;
    }

    /**
     * Absorbs the batch's records from {@code first} on, for as long as that takes no more than a change to a slot that has
     * the short key. Returns the record at which it stopped.
     */
    abstract int absorbQuickly(int first);

    /** Lets {@code added} go into a slot that has its key, or returns false and leaves the slot's records as they are. */
    abstract boolean tryAbsorb(long slot, int i, RecordView added);

    /** Appends what a slot holds as one record. */
    abstract void write(long slot, ByteSink frame);

    /** Returns whether a key may have a slot. */
    boolean wants(RecordView added) {
        return true;
    }

    /** Hears that a key has been given a slot. */
    void inserted(long slot) {}

    /** Returns how many keys fit in so many slots before searches grow long. */
    static long capacityOf(long slotCount) {
        return slotCount * 11 / 16;
    }

    final int keys() {
        return keys;
    }

    final boolean isFull() {
        return keys >= capacityOf(slots.count) || arenaIsFull;
    }

    /** Returns how many records have gone into others. */
    final long absorbed() {
        return absorbed;
    }

    /** Takes the records that {@link #batch} has read. */
    final void add() {
        int count = batch.count();
        findHomes(count);
        prefetched = slots.touch(homes, count);
        if (slots.recordBytes() > (long) keys * Long.BYTES) { // it is not only a few long keys that lie there
            prefetchArena(count);
        }
        int slow = 0;
        for (int i = absorbQuickly(0); i < count; i = absorbQuickly(i + 1)) {
            slow += addSlowly(i) ? 0 : 1;
        }
        absorbed += count - slow;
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

    /** Returns whether the record went into another. */
    private boolean addSlowly(int i) {
        RecordView added = batch.record(i);
        long slot = find(i, added);
        if (slot == NO_SLOT) {
            passBy(i, added);
        } else if (slots.state(slot) == 0) {
            insert(slot, i, added);
        } else if (tryAbsorb(slot, i, added)) {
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

    /** Returns a copy of a slot's record, which lasts until the next. */
    final RecordView load(long slot) {
        heldBytes.setLength(0);
        slots.copyRecord(slot, heldBytes);
        held.wrap(heldBytes.array(), 0);
        return held;
    }

    /** Returns the record of the slot that was just found for {@code added}. A long key's was loaded to be compared. */
    final RecordView found(long slot, RecordView added) {
        return added.keyLength() <= Slots.MAX_SHORT_KEY ? load(slot) : held;
    }

    private void insert(long slot, int i, RecordView added) {
        if (isFull() || !wants(added) || !tryHold(slot, i, added)) {
            passBy(i, added);
            return;
        }
        slots.setKey(slot, batch.firsts[i], batch.seconds[i]);
        keys++;
        inserted(slot);
    }

    /** Makes {@code added} the slot's record, or returns false and changes nothing. The slot keeps its list. */
    final boolean tryHold(long slot, int i, RecordView added) {
        long state = slots.state(slot);
        long value = batch.values[i];
        if (Slots.isInArena(batch.states[i])) {
            value = slots.value(slot);
            int length = added.end() - added.start();
            if (Slots.isInArena(state) && Slots.lengthAt(value) == length) {
                slots.overwrite(value, added);
            } else if (slots.arenaCanTake(length)) {
                value = slots.allocate(added);
            } else {
                arenaIsFull = true;
                return false;
            }
        }
        slots.set(slot, Slots.withList(batch.states[i], Slots.list(state)), value);
        return true;
    }

    private void passBy(int i, RecordView added) {
        added.copyTo(out.begin());
        out.end(Slots.partition(batch.states[i]));
    }

    /** Sends a slot's record on, if it has one. The slot keeps its key. */
    final void pass(long slot) {
        long state = slots.state(slot);
        if (state != 0 && !Slots.isPassed(state)) {
            write(slot, out.begin());
            slots.set(slot, Slots.passed(state), slots.value(slot));
            out.end(Slots.partition(state));
        }
    }

    /** Sends on what is held for the key of the batch's only record, which is too large to be added. */
    final void passKey() {
        findHomes(1);
        long slot = find(0, batch.record(0));
        if (slot != NO_SLOT) {
            pass(slot);
        }
    }

    void passAll() {
        for (long slot = slots.start; slot < slots.end; slot += Slots.BYTES) {
            pass(slot);
        }
    }

    /** Moves to free slots, whose arena is no smaller than what this one uses. No slot may have a list. */
    final void moveTo(Slots larger) {
        keys = 0;
        for (long slot = slots.start; slot < slots.end; slot += Slots.BYTES) {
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

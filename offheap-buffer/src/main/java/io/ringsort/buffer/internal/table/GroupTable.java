package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.record.PackedRecord;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Overflow;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/**
 * A table that gathers each key's values in order, and hands them on as {@link PackedRecord}s. A slot has the key's latest
 * value and how often that was repeated, and a {@linkplain Slots list} has the values before it. Only values of up to a word
 * are listed: copying a longer one costs more than sorting its record.
 */
final class GroupTable extends KeyTable {

    private long listed;
    private long packedAway;

    GroupTable(Slots slots, KeyBatch batch, Overflow out) {
        super(slots, batch, out);
    }

    /** Returns how many of the absorbed records were listed, and not only counted. */
    long listed() {
        return listed;
    }

    /** Returns how many more values it has written than records. */
    long packedAway() {
        return packedAway;
    }

    @Override
    boolean wants(RecordView added) {
        return added.keyLength() >= PackedRecord.MIN_KEY_BYTES;
    }

    @Override
    int absorbQuickly(int first) {
        Slots table = slots;
        int count = batch.count();
        for (int i = first; i < count; i++) {
            long slot = table.near(homes[i], batch.firsts[i], batch.seconds[i]);
            if (slot < 0 || !tryAbsorbWord(table, slot, batch.states[i], batch.values[i])) {
                return i;
            }
        }
        return count;
    }

    private boolean tryAbsorbWord(Slots table, long slot, long addedState, long added) {
        long state = table.state(slot);
        long held = table.value(slot);
        if (Slots.withoutHistory(state) != addedState || Slots.isInArena(state)) {
            return false;
        }
        if (held == added && Slots.repeats(state) < Slots.MAX_REPEATS) {
            table.set(slot, state + 1, held);
            return true;
        }
        int list = Slots.list(state);
        if (!Slots.listHasRoom(list)) {
            return false;
        }
        table.setListed(list, held, Slots.content(state), Slots.repeats(state));
        table.set(slot, Slots.withList(addedState, list + 1), added);
        listed++;
        return true;
    }

    @Override
    boolean tryAbsorb(long slot, int i, RecordView added) {
        long state = slots.state(slot);
        if (Slots.isPassed(state)) {
            return false;
        }
        RecordView held = found(slot, added);
        int length = held.valueLength();
        if (length == added.valueLength()
                && length <= PackedRecord.MAX_VALUE_BYTES
                && Slots.repeats(state) < Slots.MAX_REPEATS
                && Bytes.equalWithSlack(held.array(), held.valueOffset(), added.array(), added.valueOffset(), length)) {
            slots.set(slot, state + 1, slots.value(slot));
            return true;
        }
        if (length > Long.BYTES || added.valueLength() > Long.BYTES) {
            return false;
        }
        int list = Slots.list(state) == Slots.NO_LIST ? slots.newList() : Slots.list(state);
        if (!Slots.listHasRoom(list) || !tryHold(slot, i, added)) {
            return false;
        }
        slots.setListed(list, Bytes.getLong(held.array(), held.valueOffset()), length, Slots.repeats(state));
        slots.set(slot, Slots.withList(batch.states[i], list + 1), slots.value(slot));
        listed++;
        return true;
    }

    @Override
    void write(long slot, ByteSink frame) {
        long state = slots.state(slot);
        int list = Slots.list(state);
        if (list == Slots.emptied(list) && Slots.repeats(state) == 0) {
            slots.copyRecord(slot, frame);
            return;
        }
        RecordView latest = load(slot);
        byte[] bytes = frame.reserve(latest.end() + 2 * PackedRecord.MAX_ITEMS_BYTES);
        int items = PackedRecord.begin(bytes, frame.length(), latest);
        int at = items;
        for (int item = Slots.emptied(list); item < list; item++) {
            int repeats = slots.listedRepeats(item);
            at = PackedRecord.putItem(bytes, at, slots.listedWord(item), slots.listedLength(item), repeats);
            packedAway += 1 + repeats;
        }
        frame.setLength(PackedRecord.end(bytes, items, at, latest, Slots.repeats(state)));
        packedAway += Slots.repeats(state);
    }
}

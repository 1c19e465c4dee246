package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.combine.Fold;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Overflow;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** A table that folds each value into the one that it holds for the key. */
final class FoldTable extends KeyTable {
    private final Fold fold;
    private final boolean keepsFirst;

    /** The length of the values that fold as words, or none that a value can have. */
    private final int wordBytes;

    private final ByteSink scratch = new ByteSink();

    FoldTable(Slots slots, KeyBatch batch, Overflow out, Fold fold) {
        super(slots, batch, out);
        this.fold = fold;
        keepsFirst = fold.keepsFirst();
        wordBytes = fold.wordBytes();
    }

    @Override
    int absorbQuickly(int first) {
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

    @Override
    boolean tryAbsorb(long slot, int i, RecordView added) {
        long state = slots.state(slot);
        if (keepsFirst || Slots.isPassed(state)) {
            return keepsFirst;
        }
        if (state == batch.states[i] && Slots.content(state) == wordBytes) {
            slots.set(slot, state, fold.foldWords(slots.value(slot), batch.values[i]));
            return true;
        }
        RecordView held = found(slot, added);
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

    @Override
    void write(long slot, ByteSink frame) {
        slots.copyRecord(slot, frame);
    }

    @Override
    void inserted(long slot) {
        if (keepsFirst) { // nothing can change it, and so it need not wait
            pass(slot);
        }
    }

    @Override
    void passAll() {
        if (!keepsFirst) {
            super.passAll();
        }
    }
}

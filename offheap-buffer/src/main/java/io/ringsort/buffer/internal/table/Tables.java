package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.combine.Fold;
import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.Lender;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import java.util.ArrayList;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the tables of one buffer share. It owns their memory, so closing it frees those that were never finished. */
public final class Tables implements AutoCloseable {
    private final @Nullable Supplier<Fold> folds;
    private final Reduction reduction;
    private final Trailer trailer;
    private final Lender lender;
    private final LongFunction<Memory> allocator;
    private final Ledger ledger;
    private final Meter meter;

    // Guarded by this.
    private final ArrayList<Slots> open = new ArrayList<>();

    /** Without a fold, repeats are counted, for which {@code trailer} must have room. */
    public Tables(
            Reduction reduction,
            Trailer trailer,
            Lender lender,
            LongFunction<Memory> allocator,
            Ledger ledger,
            Meter meter) {
        this.reduction = reduction;
        folds = reduction.storedFolds();
        this.trailer = trailer;
        this.lender = lender;
        this.allocator = allocator;
        this.ledger = ledger;
        this.meter = meter;
    }

    public boolean folds() {
        return folds != null;
    }

    /** Returns whether the order in which records reach the ring is of no account. */
    public boolean commutes() {
        return folds != null && folds.get().commutes();
    }

    /** Returns an aggregator for one thread at a time, which must be inside a call of the sort. */
    public Aggregator newAggregator(FrameSink ring, int maxFrameCharge) {
        return new Aggregator(this, folds == null ? null : folds.get(), ring, maxFrameCharge);
    }

    /** An order with sort keys can meet one at any time that equals others without having their bytes. */
    boolean mayBeUsed() {
        return reduction.keysAreTheirBytes();
    }

    Trailer trailer() {
        return trailer;
    }

    Lender lender() {
        return lender;
    }

    Ledger ledger() {
        return ledger;
    }

    Slots open(int count, long arenaBytes) {
        Slots slots;
        synchronized (this) {
            open.ensureCapacity(open.size() + 1); // so that a full heap cannot lose the memory
            slots = new Slots(count, arenaBytes, allocator, meter);
            open.add(slots);
        }
        slots.format();
        return slots;
    }

    synchronized void close(Slots slots) {
        slots.close();
        open.remove(slots);
    }

    @Override
    public synchronized void close() {
        while (!open.isEmpty()) {
            close(open.get(open.size() - 1));
        }
    }
}

package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.CapacityLender;
import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import java.util.ArrayList;
import java.util.function.LongFunction;

/** What the fold tables of one buffer share. It owns their memory, so closing it frees those that were never finished. */
public final class Tables implements AutoCloseable {
    private static final class Region {
        final long bytes;
        final Memory memory;

        /** It allocates in its constructor, so that a full heap cannot lose the memory. */
        Region(long bytes, LongFunction<Memory> allocator) {
            this.bytes = bytes;
            memory = allocator.apply(bytes);
        }
    }

    private final Reduction reduction;
    private final Trailer trailer;
    private final CapacityLender lender;
    private final LongFunction<Memory> allocator;
    private final Ledger ledger;
    private final Meter meter;

    // Guarded by this.
    private final ArrayList<Region> open = new ArrayList<>();

    /** @param reduction must fold */
    public Tables(
            Reduction reduction,
            Trailer trailer,
            CapacityLender lender,
            LongFunction<Memory> allocator,
            Ledger ledger,
            Meter meter) {
        this.reduction = reduction;
        this.trailer = trailer;
        this.lender = lender;
        this.allocator = allocator;
        this.ledger = ledger;
        this.meter = meter;
    }

    /** Returns whether the order in which records reach the ring is of no account. */
    public boolean commutes() {
        return reduction.newStoredFold().commutes();
    }

    /** Returns an aggregator for one thread at a time, which must be inside a call of the sort. */
    public Aggregator newAggregator(FrameSink ring, int maxFrameCharge) {
        return new Aggregator(this, reduction.newStoredFold(), ring, maxFrameCharge);
    }

    /** An order with sort keys can meet one at any time that equals others without having their bytes. */
    boolean mayBeUsed() {
        return reduction.keysAreTheirBytes();
    }

    Trailer trailer() {
        return trailer;
    }

    CapacityLender lender() {
        return lender;
    }

    Ledger ledger() {
        return ledger;
    }

    Slots open(int count, long arenaBytes) {
        Region region;
        synchronized (this) {
            open.ensureCapacity(open.size() + 1);
            region = new Region((long) count * Slots.BYTES + arenaBytes, allocator);
            open.add(region);
            meter.nativeBytes.add(region.bytes);
        }
        region.memory.extend(region.bytes);
        return new Slots(region.memory, count, arenaBytes);
    }

    synchronized void close(Slots slots) {
        for (int i = open.size() - 1; i >= 0; i--) {
            if (open.get(i).memory == slots.memory()) {
                free(i);
            }
        }
    }

    private void free(int index) {
        Region region = open.get(index);
        region.memory.free();
        open.remove(index);
        meter.nativeBytes.add(-region.bytes);
    }

    @Override
    public synchronized void close() {
        while (!open.isEmpty()) {
            free(open.size() - 1);
        }
    }
}

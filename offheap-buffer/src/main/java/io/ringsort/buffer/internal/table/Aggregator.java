package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.FrameWriter;
import io.ringsort.buffer.internal.spi.Fold;
import org.jspecify.annotations.Nullable;

/**
 * Stands between one thread's frames and the ring, and decides when a {@link FoldTable} is worth having and how large. A table
 * starts small, grows while it pays or is likely to, and is given up for a while when it does not.
 */
public final class Aggregator {
    /** A sort of fewer records is over before a table has been set up. */
    private static final int FIRST_REST = 1024;

    private static final int FIRST_SLOTS = 1 << 11;
    private static final int FIRST_ARENA_BYTES = 64 << 10;
    private static final int GROWTH = 4;
    private static final int MAX_SLOTS = 1 << 30;

    /** Records to let pass after a poor table, as a multiple of what it was given. */
    private static final int REST = 40;

    /** The share of records that must be absorbed. */
    private static final double PAYING_SHARE = 0.3;

    private final Tables tables;
    private final Fold fold;
    private final FrameSink ring;
    private final FrameWriter out;

    private final KeyBatch batch;

    private @Nullable FoldTable table;
    private long resting = FIRST_REST;
    private long borrowed;
    private long given;
    private long reported;

    // At the last review.
    private long givenBefore;
    private long absorbedBefore;
    private boolean stuck;

    Aggregator(Tables tables, Fold fold, FrameSink ring, int maxFrameCharge) {
        this.tables = tables;
        this.fold = fold;
        this.ring = ring;
        out = new FrameWriter(ring, tables.trailer(), maxFrameCharge);
        batch = new KeyBatch(tables.trailer());
    }

    /** Takes a frame of {@code count} records, none of them large. */
    public void append(byte[] frame, int length, int count) {
        if (!tables.mayBeUsed()) {
            giveUp(true);
        } else if (table == null && count > resting) {
            table = new FoldTable(tables.open(FIRST_SLOTS, FIRST_ARENA_BYTES), batch, out, fold);
        }
        int at = 0;
        int left = count;
        for (FoldTable current; left > 0 && (current = table) != null; ) {
            batch.read(frame, at, left);
            current.add();
            at = batch.end();
            left -= batch.count();
            given += batch.count();
            if ((current.isFull() && !stuck) || given - givenBefore >= 2L * current.slots().count) {
                review(current);
            }
        }
        report();
        if (left > 0) {
            resting = Math.max(0, resting - left);
            ring.append(frame, at, length - at, left);
        }
    }

    /** The ledger's counts are shared between cores, so it is told once a frame. */
    private void report() {
        long absorbed = table == null ? 0 : table.absorbed();
        if (absorbed > reported) {
            tables.ledger().combined(absorbed - reported, 0);
        }
        reported = absorbed;
    }

    private void review(FoldTable current) {
        long records = given - givenBefore;
        long absorbed = current.absorbed() - absorbedBefore;
        givenBefore = given;
        absorbedBefore = current.absorbed();
        boolean pays = (double) absorbed >= PAYING_SHARE * (double) records;
        boolean grown = current.isFull() && (pays || promises(current, records, absorbed)) && tryGrow(current);
        stuck = current.isFull();
        if (!pays && !grown) {
            resting = REST * Math.min(given, current.slots().count);
            giveUp(true);
        }
    }

    /** If keys are equally common, the share of repeats tells how many there are, long before most have been seen. */
    private boolean promises(FoldTable current, long records, long absorbed) {
        double allKeys = (double) current.keys() * (double) records / (double) (2 * absorbed);
        double room = (double) (tables.lender().lendable() + borrowed) / (double) used(current);
        return allKeys <= room * current.keys() / 2;
    }

    private static long used(FoldTable current) {
        return Math.max(
                1, current.keys() * 3L / 2 * Slots.BYTES + current.slots().recordBytes());
    }

    private boolean tryGrow(FoldTable current) {
        Slots old = current.slots();
        double slotsNeeded = (double) current.keys() * old.count / (double) FoldTable.capacityOf(old.count);
        double arenaNeeded = (double) old.recordBytes() + (double) FIRST_ARENA_BYTES / GROWTH;
        double affordable = (double) tables.lender().lendable() / (slotsNeeded * Slots.BYTES + arenaNeeded);
        double factor = Math.min(GROWTH, Math.min(affordable, MAX_SLOTS / slotsNeeded));
        int count = (int) (factor * slotsNeeded);
        long arenaBytes = (long) (factor * arenaNeeded);
        long bytes = (long) count * Slots.BYTES + arenaBytes;
        if (factor < 1.5 || count == 0 || !tables.lender().tryLend(bytes)) {
            return false;
        }
        current.moveTo(tables.open(count, arenaBytes));
        giveBack(old, false);
        borrowed = bytes;
        return true;
    }

    private void giveBack(Slots slots, boolean now) {
        tables.close(slots);
        if (borrowed > 0) {
            tables.lender().takeBack(borrowed, now);
            borrowed = 0;
        }
    }

    private void giveUp(boolean goesOn) {
        FoldTable last = table;
        if (last != null) {
            report();
            flush();
            table = null;
            giveBack(last.slots(), goesOn);
            given = 0;
            givenBefore = 0;
            absorbedBefore = 0;
            reported = 0;
            stuck = false;
        }
    }

    /** Takes a frame of one large record. */
    public void appendLarge(byte[] frame, int offset, int length) {
        if (table != null) {
            batch.read(frame, offset, 1);
            table.passKey();
            out.flush();
        }
        ring.append(frame, offset, length, 1);
    }

    /** Moves all that is held to the ring, so that whatever enters it next comes after that. */
    public void flush() {
        if (table != null) {
            table.passAll();
            out.flush();
        }
    }

    /** As {@link #flush}, for the last time. */
    public void finish() {
        giveUp(false);
    }
}

package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Overflow;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes neighbouring stretches of a segment through a {@link GroupTable}, and writes what comes out over what has been read.
 * It stops at a large record, or when the table no longer pays, and the rest stays as it is.
 *
 * <pre>
 * | packed records |    free    | the rest |
 *                written       read
 * </pre>
 */
final class SlicePacker {
    private static final int READ_BYTES = 16 << 10;
    private static final int MAX_RECORD_BYTES = 1 << 10;
    private static final int FRAME_CHARGE = 64 << 10;

    /** How many records it takes between two looks at whether the table pays. */
    private static final int REVIEW_RECORDS = 1 << 13;

    /** At most half of each record's share of the entries' space is for slots, and the rest for the arena. */
    private static final int RECORDS_PER_SLOT = 2 * Slots.BYTES / Entries.BYTES;

    /** A larger table absorbs a few more records, and waits longer for memory than those take to sort. */
    private static final int MAX_SLOTS = 1 << 16;

    /** What a record costs in the table, as a share of what counting it saves. */
    private static final double COST = 0.6;

    /** What listing a value saves, likewise. */
    private static final double LISTED_SAVING = 0.75;

    private final List<Segment.Stretch> original;
    private final Entries entries;
    private final Memory memory;
    private final Trailer trailer;
    private final Ledger ledger;
    private final int first;
    private final int count;
    private final List<Segment.Stretch> stretches = new ArrayList<>();
    private long read;
    private long written;
    private int recordsRead;
    private int recordsWritten;

    /** Takes the stretches {@code [from, to)}. */
    SlicePacker(Segment segment, int from, int to, Trailer trailer, Ledger ledger) {
        this.trailer = trailer;
        this.ledger = ledger;
        original = segment.stretches().subList(from, to);
        entries = segment.entries();
        memory = entries.memory();
        first = original.get(0).first();
        count = segment.endOf(to - 1) - first;
        read = original.get(0).offset();
        written = read;
    }

    /** Returns how many keys the table of so many records can hold. */
    static long keysFor(int records) {
        return KeyTable.capacityOf(slotsFor(records));
    }

    private static int slotsFor(int records) {
        return Math.min(records / RECORDS_PER_SLOT, MAX_SLOTS);
    }

    void run(WorkerPool workers) {
        if (count >= REVIEW_RECORDS) {
            Overflow out = new Overflow(this::write, trailer, FRAME_CHARGE);
            GroupTable table = new GroupTable(newSlots(), new KeyBatch(trailer, MAX_RECORD_BYTES), out);
            feed(table, workers);
            table.passAll();
            out.flush();
            ledger.drop(table.packedAway());
        }
        if (recordsRead < count) {
            stretches.add(new Segment.Stretch(read, recordsWritten));
        }
        for (Segment.Stretch rest : original) {
            if (rest.first() - first > recordsRead) {
                stretches.add(new Segment.Stretch(rest.offset(), recordsWritten + rest.first() - first - recordsRead));
            }
        }
    }

    private Slots newSlots() {
        long from = entries.spareSpace() + (long) first * Entries.BYTES;
        long start = (from + Memory.CACHE_LINE - 1) & -Memory.CACHE_LINE;
        int slots = slotsFor(count);
        return new Slots(
                memory, start, slots, from + (long) count * Entries.BYTES - start - (long) slots * Slots.BYTES);
    }

    private void feed(GroupTable table, WorkerPool workers) {
        byte[] frame = new byte[READ_BYTES + 2 * Bytes.SLACK];
        double savedBefore = 0;
        for (int reviewed = 0; recordsRead < count && feedFrame(table, frame); ) {
            if (recordsRead - reviewed >= REVIEW_RECORDS) {
                workers.check();
                // A new key is given the benefit of the doubt.
                double saved =
                        (double) (table.keys() + table.absorbed()) - (1 - LISTED_SAVING) * (double) table.listed();
                if (saved - savedBefore < COST * (recordsRead - reviewed)) {
                    return;
                }
                savedBefore = saved;
                reviewed = recordsRead;
            }
        }
    }

    /** Returns false at a record that is too large. What is copied from beyond the slice is not looked at. */
    private boolean feedFrame(GroupTable table, byte[] frame) {
        int length = (int) Math.min(READ_BYTES, entries.readableBytes() - read);
        memory.copyTo(read, frame, 0, length);
        int lastStart = length < READ_BYTES ? length : READ_BYTES - MAX_RECORD_BYTES - trailer.bytes();
        KeyBatch batch = table.batch;
        for (int at = 0; at < lastStart && recordsRead < count; at = batch.end()) {
            batch.read(frame, at, lastStart, count - recordsRead);
            if (batch.count() == 0) {
                return false;
            }
            read += batch.end() - at;
            recordsRead += batch.count();
            table.add();
        }
        return true;
    }

    private void write(byte[] frame, int offset, int length, int records) {
        if (written + length > read) {
            throw new IllegalStateException(
                    "packed records are " + (written + length - read) + " bytes longer than plain");
        }
        memory.copyFrom(frame, offset, written, length);
        stretches.add(new Segment.Stretch(written, recordsWritten));
        written += length;
        recordsWritten += records;
    }

    /** Returns where its records now are, numbered from 0. */
    List<Segment.Stretch> stretches() {
        return stretches;
    }

    int records() {
        return recordsWritten + count - recordsRead;
    }

    long savedBytes() {
        return read - written;
    }
}

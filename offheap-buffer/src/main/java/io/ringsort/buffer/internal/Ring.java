package io.ringsort.buffer.internal;

import io.ringsort.buffer.SettingException;
import java.util.function.LongFunction;

/**
 * The native region, and which parts of it are taken. Positions only grow; an offset is a position modulo the capacity.
 *
 * <pre>
 *   oldest                           start                 end
 *     | kvbuffer | kvmeta | scratch  | kvbuffer ...         |     free     |
 *     |&lt;---- the sealed segment ----&gt;|&lt;- the open segment -&gt;|
 * </pre>
 *
 * The open segment is charged for its kvmeta and scratch as it grows, but takes that space only when it is sealed, by
 * which time the segment before it is gone. So small records go on being collected through most of a spill. A frame
 * never wraps: the rest of the lap is skipped. Entries may.
 *
 * <p>Everything here is guarded by the buffer's lock. Other threads see only sealed segments.
 */
final class Ring {
    /** Keeps the index of every entry and scratch entry an int. */
    private static final int MAX_SEGMENT_RECORDS = 1 << 29;

    /** Asking for the machine's memory takes longer than a small sort. */
    private static final int ALWAYS_AFFORDABLE_MB = 256;

    private static final long NO_GAP = -1;

    private final Memory memory;
    private final long capacity;
    private final long threshold;
    private final Meter meter;

    private long oldest;
    private long start;
    private long end;

    /** Where the open segment skips to the next lap, if it does. */
    private long gap = NO_GAP;

    private int records;
    private long totalCharge;
    private long touched;

    Ring(Settings settings, LongFunction<Memory> allocator, Meter meter) {
        this.meter = meter;
        capacity = (long) settings.sortMb() << 20;
        threshold = (long) (capacity * settings.spillPercent());
        if (settings.sortMb() > ALWAYS_AFFORDABLE_MB && capacity > NativeMemory.machineBytes()) {
            throw refuse(settings, "this machine has " + (NativeMemory.machineBytes() >> 20) + " MiB");
        }
        try {
            memory = allocator.apply(capacity);
        } catch (OutOfMemoryError e) {
            throw refuse(settings, "the operating system will not give that much");
        }
    }

    private static SettingException refuse(Settings settings, String reason) {
        return new SettingException(
                settings.get(Setting.SORT_MB).name() + "=" + settings.sortMb() + " is refused: " + reason, null);
    }

    /** Returns the space that records take by the time they are sorted. */
    static long charge(long bytes, int records) {
        return bytes + 2L * Entries.BYTES * records;
    }

    long threshold() {
        return threshold;
    }

    boolean isEmpty() {
        return records == 0;
    }

    /** Returns whether the open segment should be spilled. */
    boolean isDue() {
        return charge(end - start, records) >= threshold;
    }

    /** Returns whether a frame fits in a ring that holds nothing else. */
    boolean canEverHold(int length, int count) {
        return fits(length, count);
    }

    /** Returns whether the open segment, with this frame, could still be sealed. */
    boolean segmentCanTake(int length, int count) {
        return isEmpty()
                || (records + count <= MAX_SEGMENT_RECORDS && fits(placeFor(length) + length - start, records + count));
    }

    /** The extra entry pays for aligning the others. */
    private boolean fits(long span, int count) {
        return charge(span, count) + Entries.BYTES <= capacity;
    }

    /** Returns whether a frame can be appended without overwriting the sealed segment. */
    boolean hasRoomNow(int length) {
        return oldest == start || placeFor(length) + length - oldest <= capacity;
    }

    private long placeFor(int length) {
        long restOfLap = capacity - end % capacity;
        return length <= restOfLap ? end : end + restOfLap;
    }

    void append(byte[] frame, int offset, int length, int count) {
        long place = placeFor(length);
        if (isEmpty()) {
            oldest = oldest == start ? place : oldest;
            start = place;
        } else if (place % capacity == 0) {
            gap = end;
        }
        memory.copyFrom(frame, offset, place % capacity, length);
        end = place + length;
        records += count;
        totalCharge += charge(length, count);
        report();
    }

    /** Counts a record that went past the ring, so that {@link #totalCharge} says what would have held it. */
    void countOversized(int length) {
        totalCharge += charge(length, 1);
    }

    long totalCharge() {
        return totalCharge;
    }

    /** Closes the open segment and gives it its entries. The segment before it must have been released. */
    Segment seal() {
        long entriesStart = (end + Entries.BYTES - 1) & -Entries.BYTES;
        long firstPart = (gap == NO_GAP ? end : gap) - start;
        Segment segment = new Segment(
                new Entries(memory, capacity, entriesStart % capacity, records),
                start % capacity,
                firstPart,
                gap == NO_GAP ? 0 : end - (start - start % capacity + capacity));
        end = entriesStart + charge(0, records);
        start = end;
        gap = NO_GAP;
        records = 0;
        report();
        return segment;
    }

    /** Frees the sealed segment's space. No thread may be using it. */
    void release() {
        oldest = start;
        report();
    }

    /**
     * Returns the longest stretch that has been touched and is needed no more, once the last segment is sorted: its
     * scratch and what follows, or what precedes its records.
     */
    Spool spare(Segment last) {
        long from = (end - (long) Entries.BYTES * last.entries().count()) % capacity;
        long to = last.firstOffset();
        if (from > to) {
            boolean longerAfter = touched - from >= to;
            to = longerAfter ? touched : to;
            from = longerAfter ? from : 0;
        }
        return new Spool(memory, from, (to - from) & -Entries.BYTES);
    }

    private void report() {
        long nowTouched = Math.min(end, capacity);
        meter.nativeBytes.add(nowTouched - touched);
        touched = nowTouched;
        meter.listener().ringFill(Math.min(charge(end - oldest, records), capacity), capacity);
    }

    void free() {
        memory.free();
        meter.nativeBytes.add(-touched);
    }
}

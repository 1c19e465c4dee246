package io.ringsort.buffer.internal.ring;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.internal.config.MachineMemory;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.stats.Meter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The native region, and which parts of it are taken. Positions only grow; an offset is a position modulo the capacity.
 *
 * <pre>
 *   oldest                           start                 end
 *     | kvbuffer | kvmeta | scratch  | kvbuffer ...         |     free     |
 *     |&lt;------ sealed segments -----&gt;|&lt;- the open segment -&gt;|
 * </pre>
 *
 * The open segment is charged for its kvmeta and scratch as it grows, but takes that space only when it is sealed. So
 * small records go on being collected through most of a spill. A frame never wraps: the rest of the lap is skipped.
 * Entries may.
 *
 * <p>One thread at a time claims, seals and releases. Any number {@link #fill} what they have claimed meanwhile.
 */
public final class Ring implements AutoCloseable {
    /** Keeps the index of every entry and scratch entry an int. */
    private static final int MAX_SEGMENT_RECORDS = 1 << 29;

    /** Enough sections in a full segment to keep every thread busy, and none that is not worth a thread's waking. */
    private static final int SECTIONS = 256;

    private static final long MIN_SECTION_CHARGE = 512 << 10;

    private final long fullCapacity;
    private final double spillPercent;
    private final long dueRecords;
    private final long sectionCharge;
    private final Meter meter;
    private final Memory memory;

    /** Where each sealed segment starts, oldest first. */
    private final ArrayDeque<Long> sealed = new ArrayDeque<>();

    private final List<Segment.Section> sections = new ArrayList<>();
    private long capacity;
    private long threshold;
    private long start;
    private long end;
    private int records;
    private long bytes;

    private long nextSectionAt;
    private long totalCharge;
    private long touched;
    private boolean freed;

    /** A spill writes it, under no lock. */
    private volatile long minSegmentBytes;

    /** Makes a ring of {@code sortmb} or a part of it, in which a segment is also due once it has {@code dueRecords}. */
    public Ring(Settings settings, long capacity, long dueRecords, LongFunction<Memory> allocator, Meter meter) {
        this.meter = meter;
        this.capacity = capacity;
        this.dueRecords = dueRecords;
        fullCapacity = capacity;
        spillPercent = settings.spillPercent();
        threshold = (long) (capacity * spillPercent);
        sectionCharge = Math.max(MIN_SECTION_CHARGE, threshold / SECTIONS);
        long wanted = (long) settings.sortMb() << 20;
        if (wanted > MachineMemory.ALWAYS_AFFORDABLE_BYTES && wanted > MachineMemory.bytes()) {
            throw refuse(settings, "this machine has " + (MachineMemory.bytes() >> 20) + " MiB", null);
        }
        try {
            memory = allocator.apply(capacity);
        } catch (OutOfMemoryError e) {
            if (String.valueOf(e.getMessage()).contains("heap")) {
                throw e;
            }
            throw refuse(settings, "the operating system will not give that much", e);
        }
    }

    private static SettingException refuse(Settings settings, String reason, @Nullable Throwable cause) {
        return new SettingException(
                settings.get(Setting.SORT_MB).name() + "=" + settings.sortMb() + " is refused: " + reason, cause);
    }

    /** Returns the space that records take by the time they are sorted. */
    public static long charge(long bytes, int records) {
        return bytes + 2L * Entries.BYTES * records;
    }

    public Memory memory() {
        return memory;
    }

    /** Returns where a spill starts while nothing is lent. */
    public long threshold() {
        return (long) (fullCapacity * spillPercent);
    }

    public long fullCapacity() {
        return fullCapacity;
    }

    /** Returns whether the open segment can stay where it is, and open, in a ring of another capacity. */
    public boolean canResize(long newCapacity) {
        long lap = start - start % capacity;
        return isEmpty() || (end - lap <= capacity && charge(end - lap, records) < newCapacity * spillPercent);
    }

    /** Changes the capacity, as {@link #canResize} allows. No segment may be sealed, and no frame being filled. */
    public void resize(long newCapacity) {
        long lap = isEmpty() ? start : start - start % capacity;
        memory.resize(newCapacity, isEmpty() ? 0 : end - lap);
        start -= lap;
        end = isEmpty() ? 0 : end - lap;
        capacity = newCapacity;
        threshold = (long) (capacity * spillPercent);
        report();
    }

    public boolean isEmpty() {
        return records == 0;
    }

    /** Keeps a segment that is smaller than this from being due for the number of its records. */
    public void setMinSegmentBytes(long bytes) {
        minSegmentBytes = bytes;
    }

    /** Returns whether the open segment should be spilled. */
    public boolean isDue() {
        return !isEmpty()
                && (charge(end - start, records) >= threshold
                        || (records >= dueRecords && end - start >= minSegmentBytes));
    }

    /** Returns whether a frame fits in a ring that holds nothing else. */
    public boolean canEverHold(int length, int count) {
        return fits(length, count);
    }

    /** Returns whether the open segment, with this frame, could still be sealed. */
    public boolean segmentCanTake(int length, int count) {
        return isEmpty()
                || (records + count <= MAX_SEGMENT_RECORDS && fits(placeFor(length) + length - start, records + count));
    }

    /** The extra entry pays for aligning the others. */
    private boolean fits(long span, int count) {
        return charge(span, count) + Entries.BYTES <= capacity;
    }

    /** Returns whether a frame can be claimed without overwriting a sealed segment. */
    public boolean hasRoomFor(int length) {
        return isFreeUpTo(placeFor(length) + length);
    }

    /** Returns whether the open segment's entries would overwrite no sealed segment. */
    public boolean hasRoomToSeal() {
        return isFreeUpTo(entriesStart() + charge(0, records));
    }

    private boolean isFreeUpTo(long position) {
        return sealed.isEmpty() || position - oldest() <= capacity;
    }

    private long oldest() {
        return sealed.isEmpty() ? start : sealed.getFirst();
    }

    private long placeFor(int length) {
        long restOfLap = capacity - end % capacity;
        return length <= restOfLap ? end : end + restOfLap;
    }

    private long entriesStart() {
        return (end + Entries.BYTES - 1) & -Entries.BYTES;
    }

    /** Returns how much of the memory will have been used once this frame is in, and its segment sealed. */
    public long reach(int length, int count) {
        return Math.min(capacity, placeFor(length) + Entries.BYTES + charge(length, records + count));
    }

    /** Returns whether the memory may still have to be extended, which no other access may overlap. */
    public boolean mayGrow() {
        return memory.extent() < capacity;
    }

    /** Gives the memory back, and starts again at its first byte. The ring must hold no segment and no record. */
    public void clear() {
        memory.clear();
        start = 0;
        end = 0;
        report();
    }

    /** Adds a frame to the open segment, and returns the offset that it must be {@linkplain #fill copied} to. */
    public long claim(int length, int count) {
        long place = placeFor(length);
        long offset = place % capacity;
        if (isEmpty()) {
            start = place;
        }
        if (isEmpty() || offset == 0 || totalCharge >= nextSectionAt) {
            sections.add(new Segment.Section(offset, records));
            nextSectionAt = totalCharge + sectionCharge;
        }
        end = place + length;
        records += count;
        bytes += length;
        totalCharge += charge(length, count);
        report();
        return offset;
    }

    public void fill(long claimed, byte[] frame, int offset, int length) {
        memory.copyFrom(frame, offset, claimed, length);
    }

    /** Counts a record that went past the ring, so that {@link #totalCharge} says what would have held it. */
    public void countOversized(int length) {
        totalCharge += charge(length, 1);
    }

    /** Returns the memory that has been used, with what the open segment will take once it is sealed. */
    public long touched() {
        return Math.min(capacity, charge(end, records));
    }

    public long totalCharge() {
        return totalCharge;
    }

    /** Closes the open segment and gives it its entries, for which there must be room. */
    public Segment seal() {
        Entries entries = new Entries(memory, capacity, entriesStart() % capacity, records);
        Segment segment = new Segment(entries, List.copyOf(sections), bytes);
        sealed.add(start);
        end = entriesStart() + charge(0, records);
        start = end;
        sections.clear();
        records = 0;
        bytes = 0;

        report();
        return segment;
    }

    /** Frees the oldest sealed segment's space. No thread may be using it. */
    public void releaseOldest() {
        sealed.removeFirst();
        report();
    }

    private void report() {
        long nowTouched = Math.min(end, capacity);
        meter.nativeBytes.add(nowTouched - touched);
        touched = nowTouched;
        meter.listener().ringFill(Math.min(charge(end - oldest(), records), capacity), capacity);
    }

    /** Frees the memory. No thread may be using it. */
    @Override
    public void close() {
        if (!freed) {
            memory.free();
            freed = true;
            meter.nativeBytes.add(-touched);
        }
    }
}

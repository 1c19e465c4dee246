package io.ringsort.buffer.internal.ring;

import java.util.List;

/**
 * A sealed part of the ring: records, and entries that are yet to be made for them.
 *
 * @param stretches its records in the order they arrived, cut where several threads can start to read them
 * @param bytes what the records take
 */
public record Segment(Entries entries, List<Stretch> stretches, long bytes) {
    /** Records that lie back to back from {@code offset} on. The first is the segment's record number {@code first}. */
    public record Stretch(long offset, int first) {}

    /** Returns the number of the record after a stretch's last. */
    public int endOf(int stretch) {
        return stretch + 1 < stretches.size() ? stretches.get(stretch + 1).first() : entries.count();
    }

    /** Returns a number that is larger for a record that arrived later. */
    public long arrival(long address) {
        long offset = Entries.offsetIn(address);
        return offset >= stretches.get(0).offset() ? offset : offset + entries.capacity();
    }
}

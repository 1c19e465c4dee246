package io.ringsort.buffer.internal.ring;

import java.util.List;

/**
 * A sealed part of the ring: records, and entries that are yet to be made for them.
 *
 * @param sections its records in the order they arrived, cut where several threads can start to read them
 * @param bytes what the records take
 */
public record Segment(Entries entries, List<Section> sections, long bytes) {
    /** Records that lie back to back from {@code offset} on. The first is the segment's record number {@code first}. */
    public record Section(long offset, int first) {}

    /** Returns the number of the record after a section's last. */
    public int endOf(int section) {
        return section + 1 < sections.size() ? sections.get(section + 1).first() : entries.count();
    }

    /** Returns a number that is larger for a record that arrived later. */
    public long arrival(long address) {
        long offset = Entries.offsetIn(address);
        return offset >= sections.get(0).offset() ? offset : offset + entries.capacity();
    }
}

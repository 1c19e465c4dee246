package io.ringsort.buffer.internal;

/**
 * A sealed part of the ring. Its records, in the order they arrived, are {@code firstLength} bytes from {@code
 * firstOffset}, then {@code secondLength} bytes from offset 0 if it crosses the ring's end.
 */
record Segment(Entries entries, long firstOffset, long firstLength, long secondLength) {
    /** Returns a number that is larger for a record that arrived later. */
    long arrival(long address) {
        long offset = Entries.offsetIn(address);
        return offset >= firstOffset ? offset : offset + entries.capacity();
    }

    long bytes() {
        return firstLength + secondLength;
    }
}

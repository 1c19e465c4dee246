package io.ringsort.buffer.internal;

/**
 * A sealed part of the ring. Its records, in the order they arrived, are {@code firstLength} bytes from {@code
 * firstOffset}, then {@code secondLength} bytes from offset 0 if it crosses the ring's end.
 */
record Segment(Entries entries, long firstOffset, long firstLength, long secondLength) {
    long bytes() {
        return firstLength + secondLength;
    }
}

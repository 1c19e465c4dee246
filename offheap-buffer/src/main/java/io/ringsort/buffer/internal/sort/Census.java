package io.ringsort.buffer.internal.sort;

/**
 * What a pass over some of a segment's records has found.
 *
 * @param repeatedBytes what the repeats that were only counted will take once they are written out
 */
record Census(int largestRecord, long repeatedBytes) {
    Census plus(Census other) {
        return new Census(Math.max(largestRecord, other.largestRecord), repeatedBytes + other.repeatedBytes);
    }
}

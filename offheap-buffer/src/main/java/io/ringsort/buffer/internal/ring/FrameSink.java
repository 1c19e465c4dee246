package io.ringsort.buffer.internal.ring;

/** Takes frames: records in the layout of {@link RingRecord}, back to back in a heap array. */
@FunctionalInterface
public interface FrameSink {
    /** Copies {@code count} records, of which there is at least one. A large record comes alone. */
    void append(byte[] frame, int offset, int length, int count);
}

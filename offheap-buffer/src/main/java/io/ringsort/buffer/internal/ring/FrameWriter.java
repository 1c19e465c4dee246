package io.ringsort.buffer.internal.ring;

import io.ringsort.codec.internal.ByteSink;

/** Gathers whole records, such as those that leave a table, into frames for the ring. */
public final class FrameWriter {
    private final FrameSink ring;
    private final Trailer trailer;
    private final int maxCharge;
    private final ByteSink frame = new ByteSink();
    private int records;

    /** @param maxCharge where a frame is full; see {@link Ring#charge} */
    public FrameWriter(FrameSink ring, Trailer trailer, int maxCharge) {
        this.ring = ring;
        this.trailer = trailer;
        this.maxCharge = maxCharge;
    }

    /** Returns where to append one whole record. */
    public ByteSink begin() {
        if (Ring.charge(frame.length(), records) >= maxCharge) {
            flush();
        }
        return frame;
    }

    public void end(int partition) {
        trailer.append(frame, partition);
        records++;
    }

    public void flush() {
        if (records > 0) {
            ring.append(frame.array(), 0, frame.length(), records);
            frame.clear(2 * maxCharge);
            records = 0;
        }
    }
}

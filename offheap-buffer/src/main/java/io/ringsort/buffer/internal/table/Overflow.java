package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.Lender;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.codec.internal.ByteSink;

/** Gathers the records that leave a table into frames for the ring. */
final class Overflow {
    private final FrameSink ring;
    private final Lender lender;
    private final Trailer trailer;
    private final int maxCharge;
    private final ByteSink frame = new ByteSink();
    private int records;
    private int start;
    private long repeatedBytes;

    Overflow(FrameSink ring, Lender lender, Trailer trailer, int maxCharge) {
        this.lender = lender;
        this.ring = ring;
        this.trailer = trailer;
        this.maxCharge = maxCharge;
    }

    /** Returns where to append one whole record. */
    ByteSink begin() {
        if (Ring.charge(frame.length(), records) >= maxCharge) {
            flush();
        }
        start = frame.length();
        return frame;
    }

    void end(int partition, int repeats) {
        repeatedBytes += (long) repeats * (frame.length() - start);
        trailer.append(frame, partition, repeats);
        records++;
    }

    void flush() {
        if (records > 0) {
            ring.append(frame.array(), 0, frame.length(), records);
            if (repeatedBytes > 0) {
                lender.countRepeated(repeatedBytes);
                repeatedBytes = 0;
            }
            frame.setLength(0);
            records = 0;
        }
    }
}

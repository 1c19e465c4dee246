package io.ringsort.bench.buffer;

import io.ringsort.bench.data.Records;
import io.ringsort.bench.measure.Knobs;
import org.agrona.DirectBuffer;

/** A sort that hands its output to a reader instead of writing a file. */
interface DrainingSort {
    @FunctionalInterface
    interface Reader {
        /** Takes views that are valid during this call. */
        void accept(int partition, DirectBuffer key, DirectBuffer value);
    }

    /** Sorts {@code input}, gives every record of every partition to {@code reader}, and returns the spills. */
    long sort(Records input, Knobs knobs, Reader reader);
}

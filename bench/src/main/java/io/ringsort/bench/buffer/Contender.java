package io.ringsort.bench.buffer;

import io.ringsort.bench.data.Records;
import io.ringsort.bench.measure.Knobs;

/** One side of a comparison. Of each iteration's calls, only {@link #sort} is timed. */
interface Contender {
    /** Removes the last iteration's output and gets ready for the next. */
    void prepare(Records input, Knobs knobs) throws Exception;

    void sort() throws Exception;

    /** Returns how many sorted runs {@link #sort} wrote to disk. */
    long spills() throws Exception;

    /** Puts the whole output through an {@link io.ringsort.bench.data.OutputCheck}. */
    void verify() throws Exception;
}

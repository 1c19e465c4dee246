package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.merge.ExternalRun;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spill.Run;
import java.util.function.Supplier;

/** Sorted records that wait for {@link Engine#merge}: what a buffer has left, or a source from outside. */
public final class SortedRun {
    final Run run;

    SortedRun(Run run) {
        this.run = run;
    }

    /**
     * Returns a source from outside, which the merge that reads it opens, reads once, and closes.
     *
     * @param bytes about how large it is
     */
    public static SortedRun of(Supplier<BlockSource> opener, long bytes) {
        return new SortedRun(new ExternalRun(opener, bytes));
    }

    /** Returns how many records it has or, of a source from outside, how many have been read. */
    public long records() {
        return run.records();
    }
}

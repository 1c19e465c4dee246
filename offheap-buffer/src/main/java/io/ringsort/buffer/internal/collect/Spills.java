package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.task.CallbackLock;
import org.jspecify.annotations.Nullable;

/** What a {@link RingWriter} has done with the records that it cannot keep. */
public interface Spills {
    /** Returns the lock that a spill takes to call users' code. It may become exclusive with any record. */
    CallbackLock callbackLock();

    /** Returns how many spills may be under way at once. */
    int maxAtOnce();

    /** Turns a segment into a run, or returns null if it keeps the records. Any thread may call it. */
    @Nullable
    Run spill(Segment segment);

    /** Gives a record that is larger than the ring, and comes with its trailer, a run of its own. */
    @Nullable
    Run spillOversized(byte[] frame, int offset, int length);

    /** Takes the finished runs in the order their records arrived, from one thread at a time. It must be quick. */
    void add(Run run);
}

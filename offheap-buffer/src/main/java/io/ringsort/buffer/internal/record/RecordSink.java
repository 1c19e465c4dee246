package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.ByteSink;

/** Takes a combiner's records: begin, write the key, end the key, write the value, commit. */
public interface RecordSink {
    /** Starts a record, and drops one that was not committed. It returns the same sink each time. */
    ByteSink begin();

    void endKey();

    void commit();
}

package io.ringsort.mapreduce.internal;

import io.ringsort.codec.internal.ByteSink;
import java.io.IOException;

/** Where a map task of a job with reducers puts its encoded records. */
public interface MapSink {
    /** Starts a record, and returns the sink to append its key and then its value to. */
    ByteSink begin();

    void endKey();

    void commit(int partition) throws IOException;
}

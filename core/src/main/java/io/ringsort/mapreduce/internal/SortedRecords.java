package io.ringsort.mapreduce.internal;

import io.ringsort.codec.internal.Bytes;
import java.io.IOException;

/** A cursor over encoded records in key order. Its array has {@link Bytes#SLACK}, and is valid until {@link #next}. */
public interface SortedRecords {
    boolean next() throws IOException;

    byte[] array();

    int keyOffset();

    int keyLength();

    int valueOffset();

    int valueLength();
}

package io.ringsort.table.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** Writes sort keys of which none is a prefix of another. All threads share an instance. */
public interface KeyWriter {
    /** Appends the sort key of {@code [from, to)}, in an array that has {@link Bytes#SLACK}. */
    void append(byte[] text, int from, int to, ByteSink out);
}

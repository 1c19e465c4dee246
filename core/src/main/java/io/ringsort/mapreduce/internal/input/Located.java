package io.ringsort.mapreduce.internal.input;

import java.io.IOException;

/** A reader that can say more about its current record than its offset. */
public interface Located {
    /** Describes the current record for the end of a failure's message, or returns an empty string. */
    String describeRecord() throws IOException;
}

package io.ringsort.mapreduce.internal.input;

import java.io.IOException;

/** A reader that can say more about its current record than its offset. */
public interface Located {
    /** Returns words for the end of a message, or none. */
    String whereabouts() throws IOException;
}

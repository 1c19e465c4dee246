package io.ringsort.buffer.internal.spi;

import io.ringsort.buffer.internal.record.RecordSink;

/**
 * One thread's share in reading an input that can be cut. The pieces' records count as arriving in the order that the
 * pieces were taken, whichever threads encode them.
 */
public interface PieceReader {
    /** About how much input a piece should be, so that it and its records stay in a core's cache. */
    int PIECE_BYTES = 128 << 10;

    /** Where the records of a piece go. They all belong to partition 0. */
    interface Sink extends RecordSink, ObjectSink {
        /** Waits until the earlier pieces are done. One thread at a time gets past this, so it may take much heap. */
        void awaitTurn();
    }

    /** Makes the input's next piece this reader's, or returns false if there is none. Calls never overlap. */
    boolean take(Sink out);

    /** Writes the records of the piece that it took last, while other readers write theirs. */
    void read(Sink out);
}

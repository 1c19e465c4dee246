package io.ringsort.buffer.internal.spill;

import io.ringsort.buffer.internal.record.BlockSource;

/**
 * Records in order of partition and key: in the ring, on disk, or coming from outside. Any number of threads can read
 * parts of it at once.
 *
 * <p>A <i>position</i> is a place between two records. It starts at 0 and grows along the run, by one for each record
 * inside a block.
 */
public interface Run {
    /** Reads a part of a run. */
    interface Reader extends BlockSource {
        /** Returns the position of the first record of the block that was filled last. */
        long position();
    }

    long records();

    /** Returns about how many bytes its records take. */
    long bytes();

    /** Returns the heap that a reader needs for a block. */
    int largestBlock();

    /** Returns the most merges that any of its records has been through. */
    default int passes() {
        return 0;
    }

    default int files() {
        return 0;
    }

    /** Returns the position after the last record. */
    long end();

    /** Returns the position before the first record of {@code partition} or a later one. */
    long startOf(int partition, BlockReader blocks);

    /** Reads the records between two positions. */
    Reader read(long from, long to, BlockReader blocks);

    /** Reads the {@link Fences} from about {@code from} on: some may lie before it. */
    BlockSource fences(long from, BlockReader blocks);

    /** Deletes what lies wholly before {@code position}, which nobody will read again. */
    default void discardBefore(long position, Windows windows) {}
}

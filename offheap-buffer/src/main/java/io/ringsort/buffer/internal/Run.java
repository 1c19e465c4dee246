package io.ringsort.buffer.internal;

/** Records in order of partition and key, in the ring or on disk. Any number of threads can read it at once. */
public abstract sealed class Run permits SortedSegment, DiskRun {
    /** Returns about how many bytes its records take. */
    public abstract long bytes();

    /** Returns the heap that a reader needs for a block. */
    abstract int largestBlock();

    /** Returns the most merges that any of its records has been through. */
    abstract int passes();

    abstract int files();

    /** Reads partitions {@code [from, to)}, with tools that only the same thread's other sources share. */
    abstract BlockSource open(int from, int to, BlockCodec codec, int windowBytes);

    abstract void delete();
}

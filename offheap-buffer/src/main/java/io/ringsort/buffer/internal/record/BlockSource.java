package io.ringsort.buffer.internal.record;

/** Records in order of partition, then key, a block at a time. It belongs to one thread at a time. */
public interface BlockSource extends AutoCloseable {
    /** Replaces the contents of {@code block} with at least one record, or returns false, now and from now on. */
    boolean fill(Block block);

    /** As {@link #fill}, for a reader that did not use the records of the block before. */
    default boolean fillSkipping(Block block) {
        return fill(block);
    }

    /** Lets go of what it holds. It may be called again. */
    @Override
    default void close() {}

    default void drainTo(BlockSink sink) {
        for (Block block = new Block(); fill(block); ) {
            sink.accept(block);
        }
    }
}

package io.ringsort.buffer.internal;

/** Records in order of partition, then key, a block at a time. It belongs to one thread at a time. */
public interface BlockSource extends AutoCloseable {
    /** Replaces the contents of {@code block} with at least one record, or returns false, now and from now on. */
    boolean fill(Block block);

    /** Lets go of mappings. It may be called again. */
    @Override
    default void close() {}

    default void drainTo(BlockSink sink) {
        for (Block block = new Block(); fill(block); ) {
            sink.accept(block);
        }
    }
}

package io.ringsort.buffer.internal.record;

/** Takes blocks in order. Empty partitions have none. */
@FunctionalInterface
public interface BlockSink {
    /** Reads {@code block}, which is reused after this call. */
    void accept(Block block);
}

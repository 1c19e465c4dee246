package io.ringsort.buffer.internal.spi;

/** Finds a record's partition from its encoded key alone. The engine asks only about records that reach the ring. */
@FunctionalInterface
public interface KeyPartitioner {
    int partition(byte[] key, int offset, int length);
}

package io.ringsort.internal.file;

import java.nio.ByteBuffer;

/** A file that can be read at any offset. Its {@code toString} is its name. */
public interface FileBytes {
    long size();

    /** Reads some bytes into an empty buffer on the heap, and returns false if the file ends before {@code offset}. */
    boolean read(long offset, ByteBuffer buffer);
}

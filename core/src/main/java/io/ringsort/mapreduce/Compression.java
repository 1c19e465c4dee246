package io.ringsort.mapreduce;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A compression format for jobs' files. Gzip and zlib are built in. Others are found through {@link java.util.ServiceLoader}, with
 * the context class loader of the thread that submits the job. An instance is called from several threads at once.
 */
public interface Compression {
    /** Returns what the names of its files end in, in lower case and with the dot, such as {@code .bz2}. */
    String suffix();

    /** Takes over a file's stored bytes. The result must end only where they do, and throw if they are cut or damaged. */
    InputStream decompress(InputStream stored) throws IOException;

    /** Takes over {@code file}. Closing the result finishes and closes it. */
    OutputStream compress(OutputStream file) throws IOException;

    /**
     * Returns whether a text input that has no such suffix is in this format all the same. By default none is.
     *
     * @param start its first 16 bytes, or all that it has
     */
    default boolean recognizes(byte[] start) {
        return false;
    }
}

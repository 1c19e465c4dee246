package io.ringsort.table;

import java.io.OutputStream;
import java.nio.file.Path;

/** Rows that are worked out as they are written, in the format of their input. Ringsort implements this interface. */
public interface TableResult {
    /**
     * Writes a file, whole or not at all. It may be one of the inputs. A name such as {@code out.csv.gz} is compressed as it says.
     *
     * @return the number of rows, without the header
     * @throws TableException if an input cannot be read or has a bad row, or the file cannot be written
     */
    long writeTo(Path file);

    /**
     * Writes to a stream, which is flushed and left open.
     *
     * @return the number of rows, without the header
     * @throws TableException if an input cannot be read or has a bad row, or the stream fails
     */
    long writeTo(OutputStream stream);
}

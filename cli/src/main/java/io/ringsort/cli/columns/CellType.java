package io.ringsort.cli.columns;

import io.ringsort.codec.internal.ByteSink;

/** How the cells of a column compare. All threads share an instance. */
interface CellType {
    /**
     * Appends the prefix-free sort key of {@code [from, to)}, which is not empty and lies in an array with slack, or returns
     * false if that is not of this type.
     */
    boolean append(byte[] cell, int from, int to, ByteSink out);

    /** Returns what a cell should have been, to follow "is not". */
    String expectation();

    /** Returns whether blanks inside the quotes are part of the value. */
    default boolean keepsBlanks() {
        return false;
    }
}

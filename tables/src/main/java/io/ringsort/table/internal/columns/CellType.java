package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;

/**
 * How the cells of a column compare. Each method appends a prefix-free sort key, or returns false if the value is not of this type.
 * All threads share an instance.
 */
interface CellType {
    /** Takes {@code [from, to)}, which is not empty and lies in an array with slack. */
    boolean append(byte[] cell, int from, int to, ByteSink out);

    default boolean appendJsonString(String value, ByteSink out) {
        byte[] bytes = value.getBytes(UTF_8);
        return append(Arrays.copyOf(bytes, bytes.length + Bytes.SLACK), 0, bytes.length, out);
    }

    default boolean appendJsonNumber(String value, ByteSink out) {
        return Decimals.append(value, 0, out);
    }

    /** Returns what {@code cell} should have been, to follow "is not", and what to do about it. */
    String expectation(String cell);

    /** Returns whether every cell is a value, with the blanks inside its quotes, and no word means that it is missing. */
    default boolean isText() {
        return false;
    }

    /** Returns this type as it is in a comma-separated file. */
    default CellType amongCommas() {
        return this;
    }

    /** Returns this type for cells that are matched with those of {@code other}, which compares alike. */
    default CellType matchedWith(CellType other) {
        return this;
    }

    /** Reads the value of {@code [from, to)}, or returns false if it has none that can be added up. */
    default boolean readNumber(byte[] cell, int from, int to, Decimal into) {
        return false;
    }
}

package io.ringsort.table.internal.layout;

import java.util.List;

/** A column that the user has asked for, as far as it helps to find the header. */
public interface KeyColumn {
    /** Returns its name, or its position from 1. */
    String name();

    /** Returns whether some cells, such as a header's, are not of its type. */
    boolean isTyped();

    /** Returns whether {@code cell} is a value of its type, or stands for a missing one. */
    boolean accepts(String cell);

    /** Returns how to write what the user seems to have meant among these columns, after a semicolon, or nothing. */
    String suggestSpelling(List<String> names);
}

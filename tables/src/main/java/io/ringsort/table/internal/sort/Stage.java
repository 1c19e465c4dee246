package io.ringsort.table.internal.sort;

/** How far a phase has got. */
public record Stage(String name, long doneBytes, long totalBytes) {
    public static final long UNKNOWN = -1;
}

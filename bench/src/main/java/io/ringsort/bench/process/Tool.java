package io.ringsort.bench.process;

/** Who does a {@link Task}. */
public enum Tool {
    /** {@code bin/ringsort}. */
    RINGSORT,
    /** {@link ManualWordCount}, with no flag for the JVM. */
    MANUAL,
    /** {@link LibrarySort} with Ringsort's sorter. */
    SORTER,
    /** A Hadoop job, unmodified, with our collector. */
    PLUGIN,
    /** The same, with reducers that may keep what they have fetched in the heap. */
    PLUGIN_BUFFERED,
    /** A Hadoop job on its local runner. */
    HADOOP,
    GNU_SORT,
    /** With as much memory as it takes unasked. */
    GNU_SORT_DEFAULTS,
    DUCKDB,
    /** As above. */
    DUCKDB_DEFAULTS,
    /** The same without a JVM, whose start the two above pay for. */
    DUCKDB_COMMAND,
    MILLER,
    /** {@link LibrarySort} with java-merge-sort. */
    JAVA_MERGE_SORT,
    /** {@link EmptyProgram}. */
    EMPTY_PROGRAM,
    /** {@code cp}, which only moves the bytes: the floor. */
    COPY
}

package io.ringsort.table;

/** Which rows a {@linkplain Table#join join} writes. */
public enum JoinKind {
    /** Each pair of rows that match. */
    INNER,

    /** Those, and each left row that matches nothing. */
    LEFT,

    /** Those, and each row of either side that matches nothing. */
    FULL,

    /** Each left row that has a match, once, and with its own columns alone. */
    SEMI,

    /** Each left row that has no match, with its own columns alone. */
    ANTI
}

package io.ringsort.mapreduce;

/** A count that one task adds to. It belongs to the thread that asked for it, until the task ends. */
public interface Counter {
    /** Adds {@code amount}, which may be negative. */
    void add(long amount);

    /** Adds one. */
    default void increment() {
        add(1);
    }
}

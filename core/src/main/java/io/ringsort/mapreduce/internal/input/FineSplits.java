package io.ringsort.mapreduce.internal.input;

/** A runner that wants splits smaller than the store's blocks, to keep all its threads busy. */
public interface FineSplits {
    /** Returns the largest split that suits an input of {@code bytes}. */
    long maxSplitBytes(long bytes);
}

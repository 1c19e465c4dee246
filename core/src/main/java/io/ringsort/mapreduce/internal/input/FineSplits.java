package io.ringsort.mapreduce.internal.input;

/** A runner that keeps all its threads busy only if the input has enough splits, whatever the store's block size. */
public interface FineSplits {
    /** Returns the largest split that suits an input of {@code bytes}. */
    long maxSplitBytes(long bytes);
}

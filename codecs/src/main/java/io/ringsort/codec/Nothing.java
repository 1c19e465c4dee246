package io.ringsort.codec;

/** The key or value of a record that has none. It takes no bytes, like Hadoop's {@code NullWritable}. */
public enum Nothing {
    /** The only value. */
    NOTHING
}

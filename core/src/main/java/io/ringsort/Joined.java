package io.ringsort;

import org.jspecify.annotations.Nullable;

/**
 * One row of a {@linkplain SortedRecords#join join}.
 *
 * @param key the left record's, if there is one
 * @param left null if only the right side has the key
 * @param right null if only the left side has it
 */
public record Joined<K, V, W>(
        K key, @Nullable V left, @Nullable W right) {}

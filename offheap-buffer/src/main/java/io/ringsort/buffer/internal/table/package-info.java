/**
 * Folds repeated keys on their way to the ring, in a hash table for each thread. It may use {@code combine}, {@code ring},
 * {@code record}, {@code memory} and {@code stats}.
 */
@NullMarked
package io.ringsort.buffer.internal.table;

import org.jspecify.annotations.NullMarked;

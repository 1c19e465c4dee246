/**
 * Makes repeated keys fewer before they are sorted, in a hash table for each thread: it folds them on their way to the ring,
 * or groups them once they are there. It may use {@code combine}, {@code ring}, {@code record}, {@code memory}, {@code task}
 * and {@code stats}.
 */
@NullMarked
package io.ringsort.buffer.internal.table;

import org.jspecify.annotations.NullMarked;

/**
 * Makes repeated keys fewer before they reach the ring, in a hash table for each collecting thread. It may use {@code
 * combine}, {@code ring}, {@code record}, {@code memory} and {@code stats}.
 */
@NullMarked
package io.ringsort.buffer.internal.table;

import org.jspecify.annotations.NullMarked;

/**
 * Puts the entries of a sealed segment in order, on all threads: by radix where the order has key words, else by a
 * guess that the comparator checks and repairs. It reads the ring, and touches no file.
 */
@NullMarked
package io.ringsort.buffer.internal.sort;

import org.jspecify.annotations.NullMarked;

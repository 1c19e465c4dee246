/**
 * Guesses how a comparator orders the bytes of its keys, from a sample that it has sorted. It sees only keys on the heap,
 * and never calls the comparator. Nothing here decides a result: whoever orders records by a guess must check them.
 */
@NullMarked
package io.ringsort.buffer.internal.guess;

import org.jspecify.annotations.NullMarked;

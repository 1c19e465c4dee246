/**
 * Memory outside the heap. No other package touches an address, and every access here is checked against its bounds.
 */
@NullMarked
package io.ringsort.buffer.internal.memory;

import org.jspecify.annotations.NullMarked;

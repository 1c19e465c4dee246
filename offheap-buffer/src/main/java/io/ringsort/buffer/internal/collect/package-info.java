/**
 * The way in: frames of records from any number of threads, their places in the ring, and when a spill starts. It is
 * told how to spill, and knows nothing of sorting or merging.
 */
@NullMarked
package io.ringsort.buffer.internal.collect;

import org.jspecify.annotations.NullMarked;

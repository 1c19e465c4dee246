/**
 * The runner in this process: its threads, and its map and reduce phases around one sort.
 *
 * <p>No other part of the runtime uses it.
 */
@NullMarked
package io.ringsort.mapreduce.internal.local;

import org.jspecify.annotations.NullMarked;

/**
 * The runner in this process: its threads, its phases around one sort, and the file system of this machine.
 *
 * <p>It may touch {@code task}, {@code plan}, {@code input}, {@code output} and {@code base}. No other part of the runtime touches it.
 */
@NullMarked
package io.ringsort.mapreduce.internal.local;

import org.jspecify.annotations.NullMarked;

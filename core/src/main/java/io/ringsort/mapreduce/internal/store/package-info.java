/**
 * A job's file store: its paths, the versions of its files, the marker files of an output, and the local file system.
 *
 * <p>It may use {@code failure}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.store;

import org.jspecify.annotations.NullMarked;

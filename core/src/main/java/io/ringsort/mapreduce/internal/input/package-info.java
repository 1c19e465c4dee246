/**
 * From files to records: listing, splitting, decompressing, and the readers behind the built-in formats. It knows no
 * job and no task.
 *
 * <p>It may use {@code store} and {@code failure}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.input;

import org.jspecify.annotations.NullMarked;

/**
 * One run of a job, and the tasks in which users' code runs: map, combine, reduce, and the sample of a total order. It
 * starts no thread, and sees its runner only as a {@code TaskHost}.
 *
 * <p>It may touch {@code plan}, {@code input}, {@code output} and {@code base}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.task;

import org.jspecify.annotations.NullMarked;

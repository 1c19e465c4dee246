/**
 * The tasks in which users' code runs: map, combine, reduce, and the sample of a total order. It starts no thread, and
 * sees its runner only as a {@code TaskHost}.
 *
 * <p>It may use every part of the runtime but {@code submit} and {@code local}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.task;

import org.jspecify.annotations.NullMarked;

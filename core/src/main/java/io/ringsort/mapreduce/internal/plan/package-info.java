/**
 * A job as its author described it: the steps that build it, its shuffle, its splits and its settings. It runs no task.
 *
 * <p>It may use {@code store} and {@code failure}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.plan;

import org.jspecify.annotations.NullMarked;

/**
 * A job as its author described it: the steps that build it, its shuffle, its splits and the properties that it falls
 * back on. It runs nothing.
 *
 * <p>It may touch {@code base}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.plan;

import org.jspecify.annotations.NullMarked;

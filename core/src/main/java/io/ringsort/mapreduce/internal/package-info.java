/**
 * The job runtime, which runners share. Nothing here is promised to stay.
 *
 * <p>A job is described in {@code plan}. Each {@code task} reads through {@code input} and writes through {@code output},
 * and a runner, which is {@code local} or the Hadoop module's, starts the tasks through {@code submit} and sorts between
 * the maps and the reducers:
 *
 * <pre>
 * JobPlan -> Submission -> MapTask -> (a runner's sort) -> ReduceTask -> OutputCommitter
 * </pre>
 */
@NullMarked
package io.ringsort.mapreduce.internal;

import org.jspecify.annotations.NullMarked;

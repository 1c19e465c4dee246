/**
 * What runners share: the plan of a job, its submission, its tasks and its commit. It carries no promise.
 *
 * <pre>
 * JobPlan -> Submission -> MapTask -> (a runner's sort) -> ReduceTask -> OutputCommitter
 * </pre>
 */
@NullMarked
package io.ringsort.mapreduce.internal;

import org.jspecify.annotations.NullMarked;

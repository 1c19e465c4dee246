/**
 * MapReduce jobs, described once with lambdas and codecs. Start at {@link io.ringsort.mapreduce.Job}, and run one with
 * {@link io.ringsort.mapreduce.LocalRunner}.
 */
@NullMarked
package io.ringsort.mapreduce;

import org.jspecify.annotations.NullMarked;

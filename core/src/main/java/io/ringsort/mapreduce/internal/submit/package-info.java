/**
 * What a runner calls: it checks a job or a chain of them, and gives each task its part of the job.
 *
 * <p>It may use every part of the runtime but {@code local}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.submit;

import org.jspecify.annotations.NullMarked;

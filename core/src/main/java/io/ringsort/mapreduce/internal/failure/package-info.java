/**
 * The messages of a job's failures. It uses no other part of the runtime.
 */
@NullMarked
package io.ringsort.mapreduce.internal.failure;

import org.jspecify.annotations.NullMarked;

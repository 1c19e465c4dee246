/**
 * What every part of the job runtime needs: the paths of a store, and the wording of failures.
 *
 * <p>It touches no other part of the runtime.
 */
@NullMarked
package io.ringsort.mapreduce.internal.base;

import org.jspecify.annotations.NullMarked;

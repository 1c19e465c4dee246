/**
 * Runs a Hadoop job's combiner, of the old API or the new, over the engine's sorted records. Of this module it uses only
 * {@code record}.
 */
@NullMarked
package io.ringsort.hadoop.internal.combine;

import org.jspecify.annotations.NullMarked;

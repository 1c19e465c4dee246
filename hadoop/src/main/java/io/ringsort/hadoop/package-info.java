/**
 * Ringsort inside Hadoop: {@link io.ringsort.hadoop.RingsortCollector} sorts the map output of any MapReduce job, and
 * {@link io.ringsort.hadoop.YarnRunner} runs Ringsort's own jobs on a cluster. The packages under {@code internal} do the
 * work, and promise nothing.
 */
@NullMarked
package io.ringsort.hadoop;

import org.jspecify.annotations.NullMarked;

/**
 * Ringsort inside Hadoop: {@link io.ringsort.hadoop.RingsortCollector} sorts the map output of any MapReduce job.
 */
@NullMarked
package io.ringsort.hadoop;

import org.jspecify.annotations.NullMarked;

/**
 * Ringsort inside Hadoop: {@link io.ringsort.hadoop.RingsortCollector} sorts the map output of any MapReduce job, and
 * {@link io.ringsort.hadoop.YarnRunner} runs Ringsort's own jobs on a cluster. Those jobs read and write Hadoop's formats
 * with {@link io.ringsort.hadoop.HadoopInput}, {@link io.ringsort.hadoop.HadoopOutput} and
 * {@link io.ringsort.hadoop.WritableCodec}. The packages under {@code internal} do the work, and promise nothing.
 */
@NullMarked
package io.ringsort.hadoop;

import org.jspecify.annotations.NullMarked;

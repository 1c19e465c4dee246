/**
 * Runs a Ringsort job as a Hadoop one: submits and follows it, stands in for Hadoop's formats, mapper and reducer, and
 * commits by Hadoop's protocol. It uses the job runtime, and of this module only {@code task}.
 */
@NullMarked
package io.ringsort.hadoop.internal.yarn;

import org.jspecify.annotations.NullMarked;

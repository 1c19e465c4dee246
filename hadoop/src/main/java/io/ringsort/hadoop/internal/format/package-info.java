/**
 * Hadoop's input formats, output formats and Writables as the inputs, outputs and codecs of a Ringsort job, on any runner. It
 * uses the job runtime, and of this module {@code yarn} for its file store and {@code record} for Hadoop's orders.
 */
@NullMarked
package io.ringsort.hadoop.internal.format;

import org.jspecify.annotations.NullMarked;

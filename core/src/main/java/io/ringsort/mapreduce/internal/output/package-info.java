/**
 * From records to an output directory that appears whole or not at all: the files, the text writer, staging and the
 * commit.
 *
 * <p>It may touch {@code plan} and {@code base}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.output;

import org.jspecify.annotations.NullMarked;

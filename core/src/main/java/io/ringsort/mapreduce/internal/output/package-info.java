/**
 * From records to an output directory that appears whole or not at all: each attempt's files, staging and the commit.
 *
 * <p>It may use {@code plan}, {@code input}, {@code store} and {@code failure}.
 */
@NullMarked
package io.ringsort.mapreduce.internal.output;

import org.jspecify.annotations.NullMarked;

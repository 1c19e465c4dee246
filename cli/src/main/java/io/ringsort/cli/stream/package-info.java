/**
 * Runs programs as the mappers, combiners and reducers of a job, with Hadoop Streaming's keys. It may touch {@code exit}, and
 * {@code flags} and {@code keys} for the syntax and the sort keys of {@code -k}.
 */
@NullMarked
package io.ringsort.cli.stream;

import org.jspecify.annotations.NullMarked;

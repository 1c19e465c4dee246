/**
 * Finds the rows of a table and their cells in raw bytes, on any number of threads, once its layout is known.
 *
 * <p>It may touch {@code input}, {@code files} and {@code exit}.
 */
@NullMarked
package io.ringsort.cli.table;

import org.jspecify.annotations.NullMarked;

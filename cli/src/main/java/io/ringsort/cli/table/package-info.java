/**
 * Reads tables for {@code sort} and {@code join}: finds the header, and then the rows and their cells in raw bytes.
 *
 * <p>It may touch {@code input}, {@code files} and {@code exit}.
 */
@NullMarked
package io.ringsort.cli.table;

import org.jspecify.annotations.NullMarked;

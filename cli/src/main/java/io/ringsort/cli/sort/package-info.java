/**
 * {@code ringsort sort}: lines in, lines out, in the order of {@code LC_ALL=C sort}; or the rows of a table.
 *
 * <p>It drives the engine directly, and may touch every package of the command but {@code jobs} and {@code stream}.
 */
@NullMarked
package io.ringsort.cli.sort;

import org.jspecify.annotations.NullMarked;

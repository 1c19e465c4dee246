/**
 * {@code ringsort sort} on lines, in the order of {@code LC_ALL=C sort}, and the flags of the commands for tables.
 *
 * <p>It may touch every package of the command but {@code jobs} and {@code stream}.
 */
@NullMarked
package io.ringsort.cli.sort;

import org.jspecify.annotations.NullMarked;

/** {@code ringsort sort}: lines in, lines out, in the order of {@code LC_ALL=C sort}. */
@NullMarked
package io.ringsort.cli.sort;

import org.jspecify.annotations.NullMarked;

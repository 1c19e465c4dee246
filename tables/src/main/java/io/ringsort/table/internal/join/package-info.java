/** Matches the rows of two tables by a key: {@code join} and {@code diff}. */
@NullMarked
package io.ringsort.table.internal.join;

import org.jspecify.annotations.NullMarked;

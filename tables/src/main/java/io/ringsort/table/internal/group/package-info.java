/** Folds the rows that share a key into one: {@code group}, and {@code sort --unique-by}. */
@NullMarked
package io.ringsort.table.internal.group;

import org.jspecify.annotations.NullMarked;

/** Sorts more objects than fit in memory. Start at {@link io.ringsort.Sorter}. */
@NullMarked
package io.ringsort;

import org.jspecify.annotations.NullMarked;

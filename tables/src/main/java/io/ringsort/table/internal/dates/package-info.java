/** Reads dates and times, in the forms that need no explaining or in a user's pattern. It may touch {@code exit}. */
@NullMarked
package io.ringsort.table.internal.dates;

import org.jspecify.annotations.NullMarked;

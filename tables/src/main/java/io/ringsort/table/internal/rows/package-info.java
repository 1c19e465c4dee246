/** Finds the rows of a table and their cells in raw bytes, on any number of threads, once its layout is known. */
@NullMarked
package io.ringsort.table.internal.rows;

import org.jspecify.annotations.NullMarked;

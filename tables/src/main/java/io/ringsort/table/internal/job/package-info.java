/** Gives a job the rows of CSV files as objects, from any range of them. */
@NullMarked
package io.ringsort.table.internal.job;

import org.jspecify.annotations.NullMarked;

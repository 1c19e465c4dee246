/** Sorts, groups, joins and compares tables in CSV or JSON lines. */
@NullMarked
package io.ringsort.table;

import org.jspecify.annotations.NullMarked;

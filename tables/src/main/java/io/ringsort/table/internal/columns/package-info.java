/** Finds the named cells of a row of CSV or JSON, checks them against their types, and writes their sort keys. */
@NullMarked
package io.ringsort.table.internal.columns;

import org.jspecify.annotations.NullMarked;

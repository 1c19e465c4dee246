/** Implements the public interfaces: holds what has been said of a table, and starts the work. */
@NullMarked
package io.ringsort.table.internal.plan;

import org.jspecify.annotations.NullMarked;

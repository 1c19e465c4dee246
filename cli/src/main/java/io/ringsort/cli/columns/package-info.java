/**
 * What {@code --by} means: finds the named cells of a row of CSV or JSON, checks them against their types, and writes their
 * sort keys. It may touch {@code table}, {@code keys} and {@code exit}.
 */
@NullMarked
package io.ringsort.cli.columns;

import org.jspecify.annotations.NullMarked;

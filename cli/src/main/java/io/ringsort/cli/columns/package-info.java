/**
 * What {@code --by} means: finds the named cells of a row of CSV or JSON, checks them against their types, and writes their
 * sort keys. It may touch {@code layout}, {@code table}, {@code dates}, {@code keys} and {@code exit}.
 */
@NullMarked
package io.ringsort.cli.columns;

import org.jspecify.annotations.NullMarked;

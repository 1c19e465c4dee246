/** Reads files and pipes, compressed or not: line by line, or in stretches of whole lines for several threads. */
@NullMarked
package io.ringsort.table.internal.input;

import org.jspecify.annotations.NullMarked;

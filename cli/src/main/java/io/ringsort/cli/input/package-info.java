/**
 * Reads files and pipes, compressed or not: line by line, or in stretches of whole lines for several threads.
 *
 * <p>It may touch {@code compression}, {@code files} and {@code exit}.
 */
@NullMarked
package io.ringsort.cli.input;

import org.jspecify.annotations.NullMarked;

/** Writes a result to a stream, or to a file whole or not at all. */
@NullMarked
package io.ringsort.cli.output;

import org.jspecify.annotations.NullMarked;

/** Sorts records as bytes: {@link io.ringsort.buffer.MapOutputBuffer}, and the settings and failures of every sort. */
@NullMarked
package io.ringsort.buffer;

import org.jspecify.annotations.NullMarked;

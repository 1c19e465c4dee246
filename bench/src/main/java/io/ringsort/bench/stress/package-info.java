/** {@code bin/stress}: the runs that are too large or too long for CI. Each checks its own output and its bounds. */
@NullMarked
package io.ringsort.bench.stress;

import org.jspecify.annotations.NullMarked;

/** Which benchmarks run, at which sizes, and the loop that runs them. */
@NullMarked
package io.ringsort.bench.suite;

import org.jspecify.annotations.NullMarked;

/** Seeded inputs, and the check that a sorter's output must pass. Nothing here calls the code under test. */
@NullMarked
package io.ringsort.bench.data;

import org.jspecify.annotations.NullMarked;

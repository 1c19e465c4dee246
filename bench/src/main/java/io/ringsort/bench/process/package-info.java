/** Whole processes side by side, start-up included. */
@NullMarked
package io.ringsort.bench.process;

import org.jspecify.annotations.NullMarked;

/** The command behind {@code bin/bench}. */
@NullMarked
package io.ringsort.bench;

import org.jspecify.annotations.NullMarked;

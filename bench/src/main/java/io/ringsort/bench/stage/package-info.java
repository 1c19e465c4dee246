/** The engine's stages, one at a time. */
@NullMarked
package io.ringsort.bench.stage;

import org.jspecify.annotations.NullMarked;

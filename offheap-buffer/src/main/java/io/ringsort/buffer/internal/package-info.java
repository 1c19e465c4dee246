/**
 * The engine's facade, which Ringsort's modules share: open a sort ({@link io.ringsort.buffer.internal.Engine}), write to it and
 * finish it ({@link io.ringsort.buffer.internal.SortBuffer}), and read it ({@link io.ringsort.buffer.internal.MergedRuns}). Nothing
 * here is promised to stay.
 *
 * <p>Other modules also see {@code spi}, {@code record}, {@code config}, {@code files} and {@code support}. The stages are hidden:
 * a record goes through {@code collect} into the {@code ring}, is put in order by {@code sort}, written by {@code spill} and read back
 * by {@code merge}.
 */
@NullMarked
package io.ringsort.buffer.internal;

import org.jspecify.annotations.NullMarked;

/**
 * The engine, which Ringsort's modules share. Nothing here is promised to stay.
 *
 * <p>A record goes from a {@link io.ringsort.buffer.internal.Collector} into the {@code Ring}. A full {@code Segment} is
 * ordered by {@code SegmentSort} and written by the {@code Spiller}. A {@link io.ringsort.buffer.internal.Merger} reads
 * the runs back. Outside the ring, records always move in a {@link io.ringsort.buffer.internal.Block}.
 */
@NullMarked
package io.ringsort.buffer.internal;

import org.jspecify.annotations.NullMarked;

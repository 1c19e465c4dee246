/**
 * The engine, which Ringsort's modules share. Nothing here is promised to stay.
 *
 * <p>This package assembles a sort from the stages below it, and gives each only what it needs. A record goes through
 * {@code collect} into the {@code ring}, is put in order by {@code sort}, written by {@code spill} and read back by
 * {@code merge}, with {@code table} and {@code combine} on the way. Outside the ring it always moves in a block of {@code record}.
 */
@NullMarked
package io.ringsort.buffer.internal;

import org.jspecify.annotations.NullMarked;

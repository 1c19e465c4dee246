/**
 * Merges sorted sources of blocks on one thread, by a tournament among their next keys. It knows neither runs nor threads.
 */
@NullMarked
package io.ringsort.buffer.internal.tournament;

import org.jspecify.annotations.NullMarked;

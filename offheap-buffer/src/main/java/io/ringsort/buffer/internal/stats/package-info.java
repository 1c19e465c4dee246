/**
 * What a sort counts and times, the proof that its records add up, and the advice drawn from the figures. It may read
 * the settings and the size of the machine.
 */
@NullMarked
package io.ringsort.buffer.internal.stats;

import org.jspecify.annotations.NullMarked;

package io.ringsort.buffer.internal.merge;

/**
 * How the ranges of a merge are read ahead.
 *
 * @param rangeBytes about the size of each
 * @param open the most that are being read at once
 * @param waiting the most that have been begun and not yet handed on
 */
record ReadAheadPlan(long rangeBytes, int open, int waiting) {}

package io.ringsort.bench.stress;

import java.util.Map;

/**
 * What a {@link Soak} did without finding anything wrong.
 *
 * @param outcomes rounds by the fault that struck and how the sort ended
 */
record SoakResult(long firstSeed, long rounds, long records, long seconds, Map<String, Long> outcomes) {}

package io.ringsort.mapreduce.internal.plan;

import java.util.List;

/**
 * How one run of a job divides its keys among reducers.
 *
 * @param count 0 in a map-only job
 * @param boundaries under {@link Partitioning#RANGES}, the encoded first key of each reducer but the first; fewer, if
 *     the sample had too few distinct keys
 */
public record Partitions(int count, Partitioning partitioning, List<byte[]> boundaries) {}

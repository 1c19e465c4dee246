package io.ringsort.bench.measure;

import org.openjdk.jmh.annotations.Param;

/** A benchmark that sorts, and so has settings. As parameters they reach JMH's forks and its JSON. */
public abstract class SortingShot extends SingleShot {
    @Param("100")
    public int sortmb;

    @Param("0.8")
    public double spillper;

    @Param("10")
    public int factor;

    @Param("2")
    public int threads;

    @Param("false")
    public boolean lz4;

    protected final Knobs knobs() {
        return new Knobs(sortmb, spillper, factor, threads, lz4);
    }
}

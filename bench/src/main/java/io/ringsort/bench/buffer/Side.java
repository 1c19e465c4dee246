package io.ringsort.bench.buffer;

import java.nio.file.Path;

/** Who sorts. */
public enum Side {
    /** Hadoop's own buffer, through the collector interface. */
    HADOOP,
    /** Ours, through the collector interface. */
    PLUGIN,
    /** Ours, through the raw public API, with every partition read back. */
    RAW,
    /** The same, which the suite gives one thread and room for everything, as the heap baselines have. */
    RAW_IN_MEMORY,
    /** Our sort's algorithm on heap arrays. */
    HEAP_RADIX,
    /** A list of objects and a comparator. */
    OBJECTS;

    public static final String PLUGIN_CLASS = "io.ringsort.hadoop.RingsortCollector";

    Contender newContender(Path scratch) {
        return switch (this) {
            case HADOOP -> new CollectorContender("org.apache.hadoop.mapred.MapTask$MapOutputBuffer", scratch);
            case PLUGIN -> new CollectorContender(PLUGIN_CLASS, scratch);
            case RAW, RAW_IN_MEMORY -> new DrainingContender(new RawApiSort(scratch));
            case HEAP_RADIX -> new DrainingContender(new HeapRadixSort());
            case OBJECTS -> new DrainingContender(new ObjectListSort());
        };
    }
}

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
    /** Our engine, which the suite gives one thread and room for everything, as the heap baselines have. */
    NATIVE_RING,
    /** The same, with its ring in a heap array. */
    HEAP_RING,
    /** A list of objects and a comparator. */
    OBJECTS;

    public static final String PLUGIN_CLASS = "io.ringsort.hadoop.RingsortCollector";

    Contender newContender(Path scratch) {
        return switch (this) {
            case HADOOP -> new CollectorContender("org.apache.hadoop.mapred.MapTask$MapOutputBuffer", scratch);
            case PLUGIN -> new CollectorContender(PLUGIN_CLASS, scratch);
            case RAW -> new DrainingContender(new RawApiSort(scratch));
            case NATIVE_RING, HEAP_RING -> new DrainingContender(new EngineSort(scratch, this == HEAP_RING));
            case OBJECTS -> new DrainingContender(new ObjectListSort());
        };
    }
}

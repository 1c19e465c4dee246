package io.ringsort.bench.stage;

/** A step of the {@link Pipeline} to time. */
public enum Stage {
    COLLECT,
    SORT,
    /** Copies sorted records out of the ring. */
    GATHER,
    /** The engine has no way in between the two. */
    SORT_AND_SPILL,
    MERGE;

    void leadUpTo(Pipeline pipeline) {
        switch (this) {
            case COLLECT -> {}
            case SORT, SORT_AND_SPILL -> pipeline.collect();
            case GATHER -> {
                pipeline.collect();
                pipeline.sort();
            }
            case MERGE -> pipeline.spillAll();
        }
    }

    void run(Pipeline pipeline) {
        switch (this) {
            case COLLECT -> pipeline.collect();
            case SORT -> pipeline.sort();
            case SORT_AND_SPILL -> pipeline.spill();
            case GATHER, MERGE -> pipeline.read();
        }
    }
}

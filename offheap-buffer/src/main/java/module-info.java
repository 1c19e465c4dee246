/** The off-heap buffer: its ring, sort, spill files and merge. */
module io.ringsort.buffer {
    requires transitive io.ringsort.codec;
    requires jdk.management;
    requires jdk.unsupported;
    requires static org.agrona.core;
    requires static org.jspecify;

    exports io.ringsort.buffer;
    exports io.ringsort.buffer.internal to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.collect to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.combine to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.config to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.memory to
            io.ringsort;
    exports io.ringsort.buffer.internal.merge to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.record to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.spill to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.stats to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.task to
            io.ringsort;
}

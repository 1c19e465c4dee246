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
    exports io.ringsort.buffer.internal.config to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.files to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.record to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.spi to
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.buffer.internal.support to
            io.ringsort,
            io.ringsort.table;
}

/** The sorter, and MapReduce jobs with a local runner. */
module io.ringsort {
    requires transitive io.ringsort.buffer;
    requires static org.agrona.core;
    requires static org.jspecify;

    exports io.ringsort;
    exports io.ringsort.internal to
            io.ringsort.table;
    exports io.ringsort.internal.file to
            io.ringsort.table;
    exports io.ringsort.mapreduce;
    exports io.ringsort.mapreduce.internal.input to
            io.ringsort.table;

    uses io.ringsort.mapreduce.Compression;
}

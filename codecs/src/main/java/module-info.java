/** Objects to bytes, and the order of those bytes. */
module io.ringsort.codec {
    // Agrona is org.agrona.core in 1.x and org.agrona in 2.x, so neither name can be demanded at run time. It and
    // lz4-java are both automatic modules, and whoever reads one of those reads them all: that finds either.
    requires transitive org.lz4.java;
    requires jdk.unsupported; // makes objects without their constructors
    requires static java.sql;
    requires static org.agrona.core;
    requires static chronicle.bytes;
    requires static chronicle.core;
    requires static org.jspecify;

    exports io.ringsort.codec;
    exports io.ringsort.codec.chronicle;
    exports io.ringsort.codec.internal to
            io.ringsort.buffer,
            io.ringsort,
            io.ringsort.table;
    exports io.ringsort.codec.internal.keys to
            io.ringsort;
    exports io.ringsort.codec.internal.schema to
            io.ringsort;
    exports io.ringsort.codec.internal.types to
            io.ringsort,
            io.ringsort.table;
}

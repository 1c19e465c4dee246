/** Objects to bytes, and the order of those bytes. */
module io.ringsort.codec {
    requires transitive org.agrona.core;
    requires org.lz4.java;
    requires static org.jspecify;

    exports io.ringsort.codec;
    exports io.ringsort.codec.internal to
            io.ringsort.buffer,
            io.ringsort;
}

/** Tables in CSV or JSON lines. */
module io.ringsort.table {
    requires transitive io.ringsort;
    requires com.fasterxml.jackson.core;
    requires com.ibm.icu;
    requires org.apache.commons.io;
    requires jdk.management;
    requires static org.agrona.core;
    requires static org.jspecify;

    exports io.ringsort.table;
}

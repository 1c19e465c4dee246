package io.ringsort.hadoop.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.hadoop.internal.yarn.HadoopFileStore;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatSettingsTest {
    @Test
    void onAClusterAllThatTheUserHasSetWinsAndNothingElse(@TempDir Path directory) throws IOException {
        Files.writeString(
                directory.resolve("hbase-site.xml"),
                "<configuration><property><name>quorum</name><value>ours</value></property></configuration>");
        Configuration added = new Configuration(false);
        added.set("table", "orders");
        added.set("io.file.buffer.size", "7");
        JobConf cluster = new JobConf();
        cluster.set("io.file.buffer.size", "1");
        cluster.set("io.seqfile.compress.blocksize", "2");
        cluster.set("file.replication", "3");

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
            Configuration given = new Configuration();
            given.setClassLoader(loader);
            given.addResource("hbase-site.xml");
            given.addResource(added);
            given.set("file.replication", "1"); // which is also its default
            JobConf conf = new FormatSettings(given).copyFor(new HadoopFileStore(cluster));

            assertThat(conf.getValByRegex(
                            "^(quorum|table|io.file.buffer.size|io.seqfile.compress.blocksize|file.replication)$"))
                    .isEqualTo(Map.of(
                            "quorum",
                            "ours",
                            "table",
                            "orders",
                            "io.file.buffer.size",
                            "7",
                            "io.seqfile.compress.blocksize",
                            "2",
                            "file.replication",
                            "1"));
        }
    }
}

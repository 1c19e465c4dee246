package io.ringsort.hadoop.internal.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.ConfigUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.metrics2.impl.MetricsCollectorImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job relies on from HDFS, asked directly and through ViewFS. The cluster listens on loopback. */
class HdfsStoreTest {
    private static final int BLOCK_BYTES = 1 << 20;

    private static MiniDFSCluster hdfs;
    private static HadoopFileStore store;

    @BeforeAll
    static void start(@TempDir File directory) throws IOException {
        JobConf conf = new JobConf();
        conf.setInt("dfs.blocksize", BLOCK_BYTES);
        conf.setInt("dfs.replication", 1);
        hdfs = new MiniDFSCluster.Builder(conf, directory).build();
        hdfs.getFileSystem().mkdirs(new Path("/mounted"));
        conf.set("fs.defaultFS", hdfs.getURI().toString());
        ConfigUtil.addLink(conf, "view", "/data", hdfs.getURI().resolve("/mounted"));
        store = new HadoopFileStore(conf);
    }

    @AfterAll
    static void stop() {
        hdfs.shutdown();
    }

    private static void write(String file, byte[] bytes) throws IOException {
        try (OutputStream out = store.create(file)) {
            out.write(bytes);
        }
    }

    private static long syncsOfTheDataNode() {
        MetricsCollectorImpl metrics = new MetricsCollectorImpl();
        DefaultMetricsSystem.instance()
                .getSource(hdfs.getDataNodes().get(0).getMetrics().name())
                .getMetrics(metrics, true);
        return StreamSupport.stream(metrics.getRecords().get(0).metrics().spliterator(), false)
                .filter(metric -> metric.name().equals("FsyncCount"))
                .findFirst()
                .orElseThrow()
                .value()
                .longValue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/synced", "viewfs://view/data/synced"})
    void everyBlockOfANewFileIsSynced(String file) throws IOException {
        long before = syncsOfTheDataNode();

        write(file, new byte[5 * BLOCK_BYTES / 2]);

        assertThat(syncsOfTheDataNode() - before).isGreaterThanOrEqualTo(3);
        Path stored = new Path(file.replace("viewfs://view/data", "/mounted"));
        assertThat(hdfs.getFileSystem().getFileStatus(stored).getPermission()).hasToString("rw-r--r--");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/log", "viewfs://view/data/log"})
    void aFileMayGrowButNotBeReplaced(String file) throws IOException {
        write(file, new byte[10]);
        FileVersion version = FileVersion.of(file, store);

        Path stored = new Path(file.replace("viewfs://view/data", "/mounted"));
        hdfs.getFileSystem().setTimes(stored, 1, -1); // as when a writer closes the file
        version.check(store);
        try (OutputStream more = hdfs.getFileSystem().append(stored)) {
            more.write(1);
        }
        version.check(store);

        store.delete(file);
        write(file, new byte[20]);
        assertThatThrownBy(() -> version.check(store)).hasMessageContaining("replaced");
    }
}

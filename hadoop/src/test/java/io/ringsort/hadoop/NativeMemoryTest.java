package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** However a task ends, its ring is freed. The ring is so large here that the process's address space shows it. */
@EnabledOnOs(OS.LINUX)
@ExtendWith(LeakCheck.class)
class NativeMemoryTest {
    private static final int RING_MB = 3000;

    @TempDir
    Path directory;

    private final JobConf job = MapAttempt.job(LongWritable.class, LongWritable.class);
    private RingsortCollector<LongWritable, LongWritable> collector;
    private long before;

    @AfterEach
    void theRingIsGone() throws IOException {
        assertThat(addressSpaceMb() - before).isLessThan(RING_MB / 2);
        Reference.reachabilityFence(collector);
    }

    @Test
    void afterFlush() throws Exception {
        openAndCollect();
        collector.flush();
    }

    @Test
    void afterClose() throws Exception {
        openAndCollect();
        collector.close();
    }

    @Test
    void afterAFlushThatFails() throws Exception {
        Combiners.set(job, CollectorFaultsTest.EmitsTheWrongClass.class);
        openAndCollect();
        assertThatThrownBy(collector::flush).isInstanceOf(IOException.class);
    }

    @Test
    void afterHadoopDropsTheCollectorWithoutAWord() throws Exception {
        job.setLong(MRJobConfig.TASK_TIMEOUT, 100);
        openAndCollect();
        collector = null;
        while (!LeakCheck.threads().isEmpty()) {
            System.gc();
            Thread.sleep(20);
        }
    }

    private void openAndCollect() throws Exception {
        job.setInt(MRJobConfig.IO_SORT_MB, RING_MB);
        MapAttempt attempt = new MapAttempt(job, directory);
        before = addressSpaceMb();
        collector = attempt.ringsort();
        for (int i = 0; i < 20_000; i++) {
            collector.collect(new LongWritable(-i), new LongWritable(i), 0);
        }
        assertThat(addressSpaceMb() - before).isGreaterThan(RING_MB / 2);
    }

    private static long addressSpaceMb() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                        .filter(line -> line.startsWith("VmSize:"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                >> 10;
    }
}

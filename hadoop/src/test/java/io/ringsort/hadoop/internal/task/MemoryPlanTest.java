package io.ringsort.hadoop.internal.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryPlanTest {
    @ParameterizedTest
    @CsvSource({
        // container, heap, asked, ring, windows
        "4096, 3277, 512, 512, 16",
        "1024, 820, 100, 100, 8",
        "2048, 1639, 512, 309, 4",
        "1024, 1024, 100, 8, 4",
        "1024, 2048, 1, 1, 4"
    })
    void windowsShrinkFirstAndThenTheRing(int container, int heap, int asked, int ring, int windows) {
        MemoryPlan plan = plan(container, heap, asked);
        assertThat(plan.ringMb()).isEqualTo(ring);
        assertThat(plan.windowsMb()).isEqualTo(windows);
        assertThat(plan.warning().isPresent()).isEqualTo(ring < asked);
    }

    @Test
    void eitherRemedyGivesTheWholeRingBack() {
        Matcher remedy = Pattern.compile("mapreduce.map.memory.mb=(\\d+) .* -Xmx(\\d+)m in mapreduce.map.java.opts")
                .matcher(plan(2048, 1639, 512).warning().orElseThrow());
        assertThat(remedy.find()).isTrue();
        int container = Integer.parseInt(remedy.group(1));
        int heap = Integer.parseInt(remedy.group(2));

        assertThat(plan(container, 1639, 512).ringMb()).isEqualTo(512);
        assertThat(plan(container - 1, 1639, 512).ringMb()).isEqualTo(511);
        assertThat(plan(2048, heap, 512).ringMb()).isEqualTo(512);
    }

    @Test
    void anUberTaskLivesInTheApplicationMastersContainer() {
        JobConf job = onYarn(8192);
        job.setBoolean("mapreduce.task.uberized", true);
        job.setInt(MRJobConfig.MR_AM_VMEM_MB, 1200);
        assertThat(MemoryPlan.of(job, 100, 1024L << 20).warning().orElseThrow()).contains(MRJobConfig.MR_AM_VMEM_MB);
    }

    @ParameterizedTest
    @CsvSource({
        // the property, its value, the container in MiB
        "mapreduce.map.resource.memory-mb, 8192, 8192",
        "mapreduce.map.resource.memory, 1Gi, 1024",
        "mapreduce.map.resource.memory, 2G, 1907",
        "mapreduce.reduce.resource.memory-mb, 8192, 3000",
        "yarn.app.mapreduce.am.resource.memory-mb, 8192, 3000"
    })
    void aResourceRequestWinsOverTheOlderSetting(String property, String value, int containerMb) {
        JobConf job = onYarn(3000);
        job.set(property, value);
        assertThat(MemoryPlan.of(job, 10_000, 500L << 20).warning().orElseThrow())
                .contains(
                        "a container of " + containerMb + " MiB",
                        "set " + (containerMb == 3000 ? MRJobConfig.MAP_MEMORY_MB : property) + "=");
    }

    @Test
    void soDoesOneForTheApplicationMasterOrForCores() {
        JobConf job = onYarn(3000);
        job.setBoolean("mapreduce.task.uberized", true);
        job.set("yarn.app.mapreduce.am.resource.memory", "4Gi");
        job.setInt(MRJobConfig.MAP_CPU_VCORES, 2);
        job.setInt("mapreduce.map.resource.vcores", 6);
        assertThat(Container.of(job).memoryMb()).isEqualTo(4096);
        assertThat(Container.virtualCores(job)).isEqualTo(6);
    }

    @Test
    void aContainerOfNoStatedSizeFollowsTheHeap() {
        JobConf job = new JobConf();
        job.set(MRJobConfig.MAP_JAVA_OPTS, "-Xmx4g");
        assertThat(Container.of(job).memoryMb()).isEqualTo(5120);
    }

    @Test
    void theLocalRunnerHasNoContainer() {
        assertThat(MemoryPlan.of(new JobConf(), 4096, 8L << 30).ringMb()).isEqualTo(4096);
    }

    private static MemoryPlan plan(int containerMb, int heapMb, int sortMb) {
        return MemoryPlan.of(onYarn(containerMb), sortMb, (long) heapMb << 20);
    }

    private static JobConf onYarn(int containerMb) {
        JobConf job = new JobConf();
        job.set("mapreduce.framework.name", "yarn");
        job.setInt(MRJobConfig.MAP_MEMORY_MB, containerMb);
        return job;
    }
}

package io.ringsort.hadoop.internal.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import java.util.EnumMap;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells Hadoop what a sort does: its counters, its progress and its lines in the task's log. */
public final class TaskReport {
    /** Hadoop's logging, because only that reaches a task's {@code syslog}, under the name that users know. */
    private static final Logger LOG = LoggerFactory.getLogger("io.ringsort.hadoop.RingsortCollector");

    private final Task.TaskReporter reporter;
    private final OwnCounters ownCounters;
    private final long startNanos = System.nanoTime();
    private final Map<TaskCounter, Long> counted = new EnumMap<>(TaskCounter.class);
    private long countedDiskBytes;

    /** The records that have been collected, that a combiner has read, and that it has written. */
    public record Tally(long records, long combineInput, long combineOutput) {}

    TaskReport(MapOutputCollector.Context context) {
        reporter = context.getReporter();
        ownCounters = new OwnCounters(context);
    }

    void started(String path, TaskSettings settings) {
        Settings engine = settings.engine();
        LOG.info(
                "Ringsort takes the {}; ring {} MiB, spill at {}, merge factor {}, threads {}",
                path,
                engine.sortMb(),
                engine.spillPercent(),
                engine.sortFactor(),
                engine.threads());
        settings.warnings().forEach(LOG::warn);
    }

    /** Brings the counters up to date. Any that has moved is progress. */
    synchronized void count(Tally tally, EngineStatistics figures) {
        raise(TaskCounter.MAP_OUTPUT_RECORDS, tally.records());
        raise(TaskCounter.MAP_OUTPUT_BYTES, figures.bytes());
        raise(TaskCounter.SPILLED_RECORDS, figures.spilledRecords() + figures.outputRecords());
        raise(TaskCounter.COMBINE_INPUT_RECORDS, tally.combineInput());
        raise(TaskCounter.COMBINE_OUTPUT_RECORDS, tally.combineOutput());
        countDiskBytes(figures.spilledBytes());
    }

    private void raise(TaskCounter name, long total) {
        long added = total - counted.getOrDefault(name, 0L);
        if (added > 0) {
            counted.put(name, total);
            reporter.getCounter(name).increment(added);
            reporter.progress();
        }
    }

    /** Spills bypass Hadoop's file system, but its FILE counters and the task's write limit must see them. */
    @SuppressWarnings("deprecation") // the newer statistics can only be read
    private void countDiskBytes(long total) {
        if (total > countedDiskBytes) {
            FileSystem.getStatistics("file", RawLocalFileSystem.class).incrementBytesWritten(total - countedDiskBytes);
            countedDiskBytes = total;
        }
    }

    synchronized void finished(EngineStatistics figures, long outputBytes) {
        raise(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, outputBytes);
        ownCounters.countTask(figures.spills());
        LOG.info(
                "Ringsort sorted {} records of {} bytes with {} spills and {} merge passes in {} ms: collect {}, wait {},"
                        + " sort {}, spill {}, merge {}",
                figures.records(),
                figures.bytes(),
                figures.spills(),
                figures.mergePasses(),
                NANOSECONDS.toMillis(System.nanoTime() - startNanos),
                figures.collectTime().toMillis(),
                figures.waitTime().toMillis(),
                figures.sortTime().toMillis(),
                figures.spillTime().toMillis(),
                figures.mergeTime().toMillis());
        figures.advice().forEach(advice -> LOG.info("Ringsort advises: {}", inHadoopsNames(advice)));
    }

    /** Advice that proposes a setting starts with its name. */
    private static String inHadoopsNames(String advice) {
        int end = Math.max(0, advice.indexOf('='));
        return Setting.named(advice.substring(0, end))
                .map(setting -> TaskSettings.nameInHadoop(setting) + advice.substring(end))
                .orElse(advice);
    }
}

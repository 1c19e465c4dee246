package io.ringsort.mapreduce.internal.local;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.internal.input.FineSplits;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.task.TaskHost;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What the tasks of a local job share: its store, the system properties, its counters and its threads. */
final class LocalHost implements JobContext, FineSplits {
    static final int NO_NUMBER = -1;
    static final String ONLY_ATTEMPT = "0";

    private static final int SPLITS_PER_THREAD = 24;
    private static final long MIN_SPLIT_BYTES = 2 << 20;

    final Workers workers = new Workers();

    final WriteBack writeBack;
    final Settings settings;

    private final boolean mapsWrite;
    private final FileStore store;
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Map<String, Map<String, Long>> counts = new HashMap<>();

    LocalHost(FileStore store, JobPlan plan) {
        this.store = requireNonNull(store, "files");
        writeBack = new WriteBack(OutputCommitter.storeOf(plan, store), workers);
        settings = JobMemory.fit(plan.settings(), properties);
        mapsWrite = plan.shuffle() == null || !plan.namedOutputs().isEmpty();
    }

    /** Keeps Hadoop's splits if map tasks write files, because the number of files depends on them. */
    @Override
    public long maxSplitBytes(long bytes) {
        return mapsWrite || settings.threads() == 1
                ? Long.MAX_VALUE
                : Math.max(MIN_SPLIT_BYTES, bytes / SPLITS_PER_THREAD / settings.threads());
    }

    @Override
    public FileStore files() {
        return store;
    }

    @Override
    public Optional<String> property(String name) {
        return Optional.ofNullable(properties.getProperty(name));
    }

    /** Returns the counts so far, with those that the job's engine keeps. */
    synchronized Counters counters(@Nullable EngineStatistics sort) {
        Map<String, Long> standard = countsOf(StandardCounter.class.getName());
        for (StandardCounter counter : StandardCounter.values()) {
            standard.putIfAbsent(counter.name(), 0L);
        }
        if (sort != null) {
            standard.put(StandardCounter.COMBINE_INPUT_RECORDS.name(), sort.combineInputRecords());
            standard.put(StandardCounter.COMBINE_OUTPUT_RECORDS.name(), sort.combineOutputRecords());
            standard.put(StandardCounter.SPILLED_RECORDS.name(), sort.spilledRecords());
        }
        return Counters.of(counts);
    }

    private synchronized void add(String group, String name, long amount) {
        Map<String, Long> names = countsOf(group);
        names.put(name, names.getOrDefault(name, 0L) + amount);
    }

    private Map<String, Long> countsOf(String group) {
        return counts.computeIfAbsent(group, unseen -> new HashMap<>());
    }

    /** The host of a task. One that has progress to report overrides {@link #progress}. */
    class ForTask implements TaskHost {
        private final int number;

        /** Takes the task's number, which it tells as a cluster does, or {@link #NO_NUMBER} for the sample and combiners. */
        ForTask(int number) {
            this.number = number;
        }

        @Override
        public final void count(String group, String name, long amount) {
            add(group, name, amount);
        }

        @Override
        public final void startSync(String file) {
            writeBack.start(file);
        }

        @Override
        public final void checkCancelled() {
            workers.check();
        }

        @Override
        public final FileStore files() {
            return store;
        }

        @Override
        public final Optional<String> property(String name) {
            return number != NO_NUMBER && name.equals("mapreduce.task.partition")
                    ? Optional.of(Integer.toString(number))
                    : LocalHost.this.property(name);
        }
    }
}

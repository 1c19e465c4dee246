package io.ringsort.hadoop.internal.yarn;

import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.task.TaskHost;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** What a Ringsort job uses of Hadoop: its file systems and configuration, and in a task its counters and progress. */
final class YarnHost implements TaskHost {
    /** Followed by a cache file's path, it names the link to the copy that YARN has put beside the task. */
    private static final String CACHE_LINK = "mapreduce.job.ringsort.cache.";

    /** Hadoop would leave these of its own counters at zero, since it never sees the records. */
    private static final Map<String, TaskCounter> MIRRORED = Map.of(
            StandardCounter.MAP_INPUT_RECORDS.name(), TaskCounter.MAP_INPUT_RECORDS,
            StandardCounter.REDUCE_INPUT_GROUPS.name(), TaskCounter.REDUCE_INPUT_GROUPS,
            StandardCounter.REDUCE_OUTPUT_RECORDS.name(), TaskCounter.REDUCE_OUTPUT_RECORDS);

    private final Configuration conf;
    private final HadoopFileStore files;
    private final @Nullable TaskAttemptContext task;
    private final DoubleConsumer progress;

    /** Makes a host for work outside any task, whose counts are dropped. */
    YarnHost(Configuration conf) {
        this(conf, null, fraction -> {});
    }

    YarnHost(TaskAttemptContext task, DoubleConsumer progress) {
        this(task.getConfiguration(), task, progress);
    }

    private YarnHost(Configuration conf, @Nullable TaskAttemptContext task, DoubleConsumer progress) {
        this.conf = conf;
        this.task = task;
        this.progress = progress;

        files = new HadoopFileStore(conf instanceof JobConf job ? job : new JobConf(conf));
    }

    /** Has YARN copy each cache file to a machine once, for all the tasks there. Hadoop's local runner reads in place. */
    void distributeCacheFiles(JobPlan plan, Job job) {
        if (MRConfig.YARN_FRAMEWORK_NAME.equals(conf.get(MRConfig.FRAMEWORK_NAME))) {
            int number = 0;
            for (String path :
                    plan.cacheFiles().stream().map(CacheFile::path).distinct().toList()) {
                String link = "ringsort-cache-" + number++;
                // Hadoop keeps these in a list with commas between them.
                String uri = files.resolve(path).toUri().toString().replace(",", "%2C");
                job.addCacheFile(URI.create(uri + "#" + link));
                conf.set(CACHE_LINK + path, link);
            }
        }
    }

    @Override
    public InputStream openCacheFile(CacheFile<?> file) throws IOException {
        String link = task == null ? null : conf.get(CACHE_LINK + file.path());
        return link == null ? files.open(file.path(), 0) : Files.newInputStream(Path.of(link));
    }

    @Override
    public HadoopFileStore files() {
        return files;
    }

    @Override
    public Optional<String> property(String name) {
        return Optional.ofNullable(conf.get(name));
    }

    @Override
    public void count(String group, String name, long amount) {
        if (task != null) {
            task.getCounter(group, name).increment(amount);
            TaskCounter mirror = group.equals(StandardCounter.class.getName()) ? MIRRORED.get(name) : null;
            if (mirror != null) {
                task.getCounter(mirror).increment(amount);
            }
        }
    }

    /** Hadoop stops a task by killing it. This only reports each record to it, so that a slow task does not time out. */
    @Override
    public void checkCancelled() {
        heartbeat();
    }

    @Override
    public void heartbeat() {
        if (task != null) {
            task.progress();
        }
    }

    @Override
    public void progress(double fraction) {
        progress.accept(fraction);
    }
}

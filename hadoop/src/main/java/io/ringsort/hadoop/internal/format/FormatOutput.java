package io.ringsort.hadoop.internal.format;

import io.ringsort.hadoop.internal.yarn.HadoopFileStore;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.internal.output.ExternalFormat;
import io.ringsort.mapreduce.internal.output.StagedOutput;
import io.ringsort.mapreduce.internal.output.Subdirectory;
import io.ringsort.mapreduce.internal.store.StorePaths;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * One of Hadoop's output formats as a job's output. Its committer hears the calls that Hadoop's master and tasks would make, with
 * an output path in the job's staging directory. Which path that is depends on the committer:
 *
 * <ul>
 *   <li>A {@code FileOutputCommitter} moves a task's files to its output path as the task commits. Each attempt gives it a
 *       directory of its own, whose files the job then treats as those of any format: the last attempt to commit counts, and
 *       all are checked. It commits the job on the gathered files.
 *   <li>Any other may leave state under its output path for the job's commit, so all its tasks share one. The job takes the
 *       files that are there after that commit.
 * </ul>
 */
public final class FormatOutput<K, V> implements OutputFormat<K, V>, ExternalFormat {
    private static final String NOT_NEW =
            "the supplier must make a new format at each call, since a format keeps its task's committer";

    private final Supplier<? extends org.apache.hadoop.mapreduce.OutputFormat<K, V>> formats;
    private final FormatSettings settings;
    private final String directory;

    /** Hadoop's master has one committer from a job's set-up to its end. These are those of the runs, by their shared directories. */
    private final Map<String, Destination<K, V>> masters = new ConcurrentHashMap<>();

    public FormatOutput(
            Supplier<? extends org.apache.hadoop.mapreduce.OutputFormat<K, V>> formats,
            Configuration conf,
            String directory) {
        this.formats = Objects.requireNonNull(formats, "formats");
        this.directory = Objects.requireNonNull(directory, "directory");
        settings = new FormatSettings(conf);
    }

    @Override
    public String directory() {
        return directory;
    }

    /** The local store is kept where it serves, since only it clears away what a killed process has staged. */
    @Override
    public FileStore store(FileStore runners) {
        JobConf conf = settings.copyFor(runners);
        boolean isLocal = runners == FileStore.local()
                && "file".equals(FileSystem.getDefaultUri(conf).getScheme())
                && (directory.isEmpty() || new Path(directory).toUri().getScheme() == null);
        return isLocal ? runners : new HadoopFileStore(conf);
    }

    /** The job must see this format to take it through its steps, so another may not stand between them. */
    private static StagedOutput staged(JobContext context) {
        JobContext job = context instanceof Attempt attempt ? attempt.output() : context;
        if (job instanceof StagedOutput output && ExternalFormat.of(output.format()) != null) {
            return output;
        }
        throw new JobException("a HadoopOutput cannot be part of a format of your own; wrap Hadoop's format instead");
    }

    private Destination<K, V> destination(
            StagedOutput output, String task, String attempt, String path, boolean isShared) throws IOException {
        return new Destination<>(
                formats.get(), settings, output, Destination.attemptId(output, task, attempt), path, isShared);
    }

    /** Returns a destination in {@code own} if the committer only moves files, and otherwise in the shared directory. */
    private Destination<K, V> choose(StagedOutput output, String task, String attempt, String own)
            throws IOException, InterruptedException {
        Destination<K, V> shared = destination(output, task, attempt, output.shared(), true);
        if (!shared.onlyMovesFiles()) {
            return shared;
        }
        Destination<K, V> alone = destination(output, task, attempt, own, false);
        if (!alone.onlyMovesFiles()) { // it has the committer of the one before
            throw new JobException(NOT_NEW);
        }
        return alone;
    }

    private Destination<K, V> master(StagedOutput output) throws IOException, InterruptedException {
        Destination<K, V> master = masters.get(output.shared());
        if (master == null) {
            master = choose(output, "m-0", "0", output.staged());
            masters.put(output.shared(), master);
        }
        return master;
    }

    @Override
    public void validate(JobContext job) {
        StagedOutput output = staged(job);
        guard("cannot write ", () -> {
            Destination<K, V> actual = destination(output, "m-0", "0", directory, true);
            if (actual.format() == formats.get()) {
                throw new JobException(NOT_NEW);
            }
            actual.format().checkOutputSpecs(actual.context());
            TokenCache.obtainTokensForNamenodes(
                    actual.context().getCredentials(),
                    new Path[] {actual.path()},
                    actual.context().getConfiguration());
            if (output.format() instanceof DividedOutput && !actual.onlyMovesFiles()) {
                throw new JobException(cannotDivide(actual));
            }
        });
    }

    private static String cannotDivide(Destination<?, ?> destination) throws IOException, InterruptedException {
        return "only the output of a FileOutputCommitter can be divided, not that of "
                + destination.committer().getClass().getName();
    }

    @Override
    public void setUp(StagedOutput output) {
        guard("cannot set up output ", () -> {
            Destination<K, V> master = master(output);
            master.committer().setupJob(master.context());
        });
    }

    @Override
    public RecordWriter<K, V> open(OutputContext task) throws IOException {
        OutputContext root = Subdirectory.taskOf(task);
        StagedOutput output = staged(root);
        Attempt attempt = (Attempt) root;
        String subdirectory = Subdirectory.pathOf(task, "");
        String file = StorePaths.child(directory, subdirectory + task.fileName());
        // It is made for any committer, since it also tells a master which task a killed attempt was at.
        String own = attempt.newDirectory(subdirectory);
        try {
            Destination<K, V> to = choose(output, attempt.task(), attempt.attempt(), own);
            if (to.isShared() && !subdirectory.isEmpty()) {
                throw new JobException(cannotDivide(to));
            }
            return FormatWriter.open(to, file, task.counter(StandardCounter.BYTES_WRITTEN));
        } catch (IOException | InterruptedException | RuntimeException e) {
            throw FormatFailures.at("cannot write " + file, e);
        }
    }

    @Override
    public void abortAttempt(StagedOutput output, String task, String attempt) {
        guard("cannot abort " + attempt + " of output ", () -> {
            Destination<K, V> master = master(output);
            master.committer()
                    .abortTask(new TaskAttemptContextImpl(
                            master.context().getConfiguration(), Destination.attemptId(output, task, attempt)));
        });
    }

    @Override
    public void commit(JobContext job, String staged) {
        guard("the committer failed for ", () -> {
            Destination<K, V> master = master(staged(job));
            master.committer().commitJob(master.context());
            master.tidy();
        });
        masters.remove(staged(job).shared());
    }

    @Override
    public void abort(JobContext job) {
        guard("cannot abort output ", () -> {
            Destination<K, V> master = master(staged(job));
            masters.remove(staged(job).shared());
            master.committer().abortJob(master.context(), JobStatus.State.FAILED);
        });
    }

    @FunctionalInterface
    private interface Step {
        void run() throws IOException, InterruptedException;
    }

    private void guard(String failure, Step step) {
        try {
            step.run();
        } catch (IOException | InterruptedException | RuntimeException e) {
            throw FormatFailures.at(failure + directory, e);
        }
    }
}

package io.ringsort.mapreduce.internal;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Makes a job's output appear whole, by one rename, or not at all. It keeps no state, so the submitter and each task
 * can have their own. Work is staged in a hidden directory beside the output:
 *
 * <pre>
 * .ringsort-job-ID/attempts/ATTEMPT/   a running attempt's files
 *                  tasks/TASK/         renamed from the attempt that committed first
 *                  output/             all tasks' files and _SUCCESS, then renamed to the output directory
 * </pre>
 */
public final class OutputCommitter {
    static final String STAGING_PREFIX = ".ringsort-job-";

    private static final String SUCCESS = "_SUCCESS";

    private final JobPlan plan;
    private final String staging;

    /** The tasks that write part files: the reducers, or if there are none the maps. */
    private final int writingTasks;

    private final JobContext job;
    private final FileStore store;
    private final String directory;

    OutputCommitter(JobPlan plan, String staging, int writingTasks, JobContext job) {
        this.writingTasks = writingTasks;
        this.plan = plan;
        this.staging = staging;
        this.job = job;
        store = job.files();
        directory = plan.output().directory();
    }

    static String newStagingPath(JobPlan plan) {
        // Not a UUID: SecureRandom takes longer to start than a small job takes to run.
        String id = Long.toHexString(ThreadLocalRandom.current().nextLong() ^ System.nanoTime());
        return StorePaths.child(StorePaths.parent(plan.output().directory()), STAGING_PREFIX + id);
    }

    /** Refuses an output directory that exists. */
    static void checkAbsent(String directory, FileStore store) throws IOException {
        if (directory.isEmpty()) {
            throw new JobException("the name of the output directory is empty");
        }
        if (store.find(directory).isPresent()) {
            throw new JobException("output " + directory + " already exists");
        }
    }

    void validate() throws IOException {
        checkAbsent(directory, store);
        for (OutputFormat<?, ?> format : formats()) {
            if (!format.directory().equals(directory)) {
                throw new JobException("a named output must write to the job's directory " + directory + ", not to "
                        + format.directory());
            }
            format.validate(job);
        }
    }

    private List<OutputFormat<?, ?>> formats() {
        List<OutputFormat<?, ?>> formats = new ArrayList<>(List.of(plan.output()));
        for (NamedOutput<?, ?> output : plan.namedOutputs()) {
            formats.add(output.formatIn(directory));
        }
        return formats;
    }

    String staging() {
        return staging;
    }

    /** Runs once, before any task. It finds an output that cannot be written before the work is done. */
    public void setUpJob() {
        try {
            store.createDirectories(staged("tasks"));
        } catch (IOException e) {
            throw cannotCreate(e);
        }
    }

    JobException cannotCreate(IOException cause) {
        return Failures.at("cannot create output " + directory, cause);
    }

    String attemptDirectory(String attempt) {
        return staged("attempts/" + attempt);
    }

    /** Makes an attempt's files those of its task, and returns true, unless another attempt has done so. */
    boolean commitAttempt(String attempt, String task) throws IOException {
        String committed = staged("tasks/" + task);
        try {
            store.rename(attemptDirectory(attempt), committed);
            return true;
        } catch (IOException e) {
            if (store.find(committed).isPresent()) {
                return false;
            }
            throw e;
        }
    }

    /** Runs once, when every task has committed. If it throws, call {@link #abortJob}. */
    public void commitJob() {
        try {
            String output = staged("output");
            store.createDirectories(output);
            int gathered = 0;
            for (FileStore.Entry task : store.list(staged("tasks"))) {
                gather(task.path(), output);
                gathered += plan.shuffle() == null || task.name().startsWith("r") ? 1 : 0;
            }
            if (gathered != writingTasks) {
                throw new JobException(staging + " holds the files of " + gathered + " tasks, not " + writingTasks);
            }
            for (OutputFormat<?, ?> format : formats()) {
                format.commit(job, output);
            }
            store.create(StorePaths.child(output, SUCCESS)).close();
            checkAbsent(directory, store);
            store.rename(output, directory);
        } catch (Throwable e) {
            throw Failures.at("cannot commit output " + directory, e);
        }
        try {
            store.delete(staging);
        } catch (IOException e) {
            System.getLogger("io.ringsort")
                    .log(System.Logger.Level.WARNING, "the job has committed, but cannot delete " + staging, e);
        }
    }

    private void gather(String from, String to) throws IOException {
        for (FileStore.Entry entry : store.list(from)) {
            String target = StorePaths.child(to, entry.name());
            Optional<FileStore.Entry> taken = store.find(target);
            if (taken.isEmpty()) {
                store.rename(entry.path(), target);
            } else if (entry.isDirectory() && taken.get().isDirectory()) {
                gather(entry.path(), target);
            } else {
                throw new JobException("two tasks wrote a file named " + entry.name());
            }
        }
    }

    /** Runs once, when a job that was set up has failed and its tasks have stopped. Its own failures join {@code why}. */
    public void abortJob(Throwable why) {
        Failures.suppress(why, () -> formats().forEach(format -> Failures.suppress(why, () -> format.abort(job))));
        Failures.suppress(why, () -> store.delete(staging));
    }

    private String staged(String path) {
        return StorePaths.child(staging, path);
    }
}

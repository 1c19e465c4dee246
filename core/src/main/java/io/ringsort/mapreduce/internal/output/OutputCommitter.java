package io.ringsort.mapreduce.internal.output;

import static io.ringsort.mapreduce.internal.store.OutputMarks.SUCCESS;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.store.OutputMarks;
import io.ringsort.mapreduce.internal.store.StorePaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a job's output appear whole or not at all. Its state is in the store, so the submitter and each task can have their own.
 * Work is staged in a hidden directory beside the output:
 *
 * <pre>
 * .ringsort-job-ID/attempts/ATTEMPT/TASK/   an attempt's files
 *                  committed/TASK           the manifest of the attempt that committed last
 *                  shared/NAME/             what the tasks of an external format share, if they must
 *                  output/                  the files of all those manifests, and the marker .ringsort-job-ID
 *                  output.manifest          written just before output/ is renamed to the output directory
 * </pre>
 *
 * No rename is trusted, since an object store's is a copy that can stop anywhere: the files are checked against a
 * manifest after each. They are synced before the last.
 * The job has committed once its marker, an empty file, has been renamed to {@code _SUCCESS}.
 */
public final class OutputCommitter {

    private static final String COMMITTED = "committed";
    private static final String OUTPUT = "output";
    private static final String OUTPUT_MANIFEST = "output.manifest";

    private final JobPlan plan;
    private final String staging;

    /** The tasks that write part files: the reducers, or if there are none the maps. */
    private final int writingTasks;

    private final JobContext job;
    private final FileStore store;
    private final String directory;

    /** Null until they are needed. A format is asked for once, since it may keep state from its set-up to its commit. */
    private @Nullable List<StagedOutput> outputs;

    public OutputCommitter(JobPlan plan, String staging, int writingTasks, JobContext job) {
        this.writingTasks = writingTasks;
        this.plan = plan;
        this.staging = staging;
        this.job = job;
        store = storeOf(plan, job.files());
        directory = plan.output().directory();
    }

    /** Returns the store that holds a job's output: the runner's, unless the format brings its own. */
    public static FileStore storeOf(JobPlan plan, FileStore runners) {
        ExternalFormat external = ExternalFormat.of(plan.output());
        return external == null ? runners : external.store(runners);
    }

    public FileStore store() {
        return store;
    }

    public static String newStagingPath(JobPlan plan) {
        // Not a UUID: SecureRandom takes longer to start than a small job takes to run.
        String id = Long.toHexString(ThreadLocalRandom.current().nextLong() ^ System.nanoTime());
        return StorePaths.child(StorePaths.parent(plan.output().directory()), OutputMarks.JOB_PREFIX + id);
    }

    /** Returns a name such as {@code m-00003}. */
    public static String taskName(char kind, int number) {
        String digits = Integer.toString(number);
        return kind + "-" + "00000".substring(Math.min(5, digits.length())) + digits;
    }

    /** Refuses an output directory that exists. */
    public static void checkAbsent(String directory, FileStore store) throws IOException {
        if (directory.isEmpty()) {
            throw new JobException("the name of the output directory is empty");
        }
        if (store.find(directory).isPresent()) {
            throw new JobException("output " + directory + " already exists");
        }
    }

    public void validate() throws IOException {
        checkAbsent(directory, store);
        for (StagedOutput output : outputs()) {
            output.format().validate(output);
        }
    }

    private synchronized List<StagedOutput> outputs() {
        if (outputs == null) {
            List<StagedOutput> all = new ArrayList<>(List.of(stage(StagedOutput.MAIN, plan.output())));
            for (NamedOutput<?, ?> named : plan.namedOutputs()) {
                all.add(stage(named.name(), named.formatIn(directory)));
            }
            outputs = all;
        }
        return outputs;
    }

    StagedOutput stage(String name, OutputFormat<?, ?> format) {
        String place = placeOf(format.directory());
        String own = staged(place.isEmpty() ? OUTPUT : OUTPUT + "/" + place);
        int reducers = plan.shuffle() == null ? 0 : writingTasks;
        return new StagedOutput(
                format, job, store, name, place, own, staged("shared/" + name), writingTasks - reducers, reducers);
    }

    private String placeOf(String own) {
        if (own.equals(directory)) {
            return "";
        }
        String prefix = StorePaths.child(directory, "");
        String place = own.startsWith(prefix) ? own.substring(prefix.length()).replaceAll("^/+|/+$", "") : "..";
        if (List.of(place.split("/")).contains("..")) {
            throw new JobException("a named output must write to the job's directory " + directory
                    + " or to one inside it, not to " + own);
        }
        return place;
    }

    String staging() {
        return staging;
    }

    /** Runs once, before any task. It finds an output that cannot be written before the work is done. */
    public void setUpJob() {
        try {
            createParent();
            store.createDirectories(staged(COMMITTED));
            for (StagedOutput output : outputs()) {
                ExternalFormat external = ExternalFormat.of(output.format());
                if (external != null) {
                    external.setUp(output);
                }
            }
        } catch (IOException e) {
            throw cannotCreate(e);
        }
    }

    /** Creates the directories above the output that are missing, and puts their names on disk. */
    void createParent() throws IOException {
        List<String> changed = new ArrayList<>();
        String path = StorePaths.parent(directory);
        for (;
                store.find(path).isEmpty() && !changed.contains(StorePaths.parent(path));
                path = StorePaths.parent(path)) {
            changed.add(StorePaths.parent(path));
        }
        store.createDirectories(StorePaths.parent(directory));
        for (String parent : changed) {
            store.sync(parent);
        }
    }

    JobException cannotCreate(IOException cause) {
        return FailureWording.at("cannot create output " + directory, cause);
    }

    /**
     * Starts the output of one attempt at a task.
     *
     * @param task from {@link #taskName}
     * @param attempt differs between the attempts at one task, and can be part of a file's name
     * @param startSync is given each file that has enough new bytes to be worth a sync in the background
     */
    public TaskOutput newAttempt(String task, String attempt, Consumer<String> startSync) {
        return new TaskOutput(this, plan, job, task, attempt, startSync);
    }

    String attemptRoot(String attempt) {
        return staged("attempts/" + attempt);
    }

    String manifestOf(String task) {
        return staged(COMMITTED + "/" + task);
    }

    /** Deletes the files of an attempt whose process may have died. If it has left a directory, the external formats hear of it. */
    public void discardAttempt(String attempt) throws IOException {
        String root = attemptRoot(attempt);
        try {
            for (StagedOutput output : outputs()) {
                ExternalFormat external = ExternalFormat.of(output.format());
                if (external != null && store.find(root).isPresent()) {
                    for (FileStore.Entry task : store.list(root)) {
                        external.abortAttempt(output, task.name(), attempt);
                    }
                }
            }
        } finally {
            store.delete(root);
        }
    }

    /** Syncs paths of the store, in any order. */
    @FunctionalInterface
    public interface Syncer {
        void syncAll(List<String> paths) throws IOException;
    }

    /** As {@link #placeOutput(int, Syncer)}, with one sync after another. */
    public void placeOutput(int maps) {
        placeOutput(maps, paths -> {
            for (String path : paths) {
                store.sync(path);
            }
        });
    }

    /**
     * The first half of a commit, once every task has committed: all is then in place and on disk but {@code _SUCCESS}. If
     * either half throws, call {@link #abortFormats} and {@link #discard}.
     *
     * @param maps the number of map tasks, or 0 if the runner has itself seen the last of them commit
     */
    public void placeOutput(int maps, Syncer syncer) {
        try {
            String output = staged(OUTPUT);
            List<String> tasks = committedTasks(maps);
            store.createDirectories(output);
            Manifest gathered = new Manifest(output, new HashMap<>(), new HashSet<>());
            for (String task : tasks) {
                gathered.take(Manifest.read(manifestOf(task), store), "", store);
            }
            for (StagedOutput each : outputs()) {
                commitFormat(each, gathered);
            }
            OutputMarks.noteNamedOutputs(output, gathered.lengths().keySet(), gathered.named(), store);
            store.create(markerIn(output)).close();
            Manifest whole = Manifest.of(output, store);
            if (whole.lengths().containsKey(SUCCESS)) {
                throw new JobException("a format wrote " + SUCCESS + ", which is the job's own");
            }
            syncer.syncAll(whole.paths());
            checkAbsent(directory, store);
            whole.write(staged(OUTPUT_MANIFEST), store);
            store.rename(output, directory);
            whole.checkIn(Manifest.of(directory, store));
            store.sync(StorePaths.parent(directory));
        } catch (Throwable e) {
            throw cannotCommit(e);
        }
    }

    /** Names every task that can have output, and throws if one of them has not committed. */
    private List<String> committedTasks(int maps) throws IOException {
        Set<String> committed = new HashSet<>();
        store.list(staged(COMMITTED)).forEach(manifest -> committed.add(manifest.name()));
        List<String> tasks = new ArrayList<>();
        if (plan.shuffle() != null && !plan.namedOutputs().isEmpty()) {
            long seen = committed.stream().filter(task -> task.startsWith("m")).count();
            addTasks(tasks, 'm', Math.max(maps, seen));
        }
        addTasks(tasks, plan.shuffle() == null ? 'm' : 'r', writingTasks);
        for (String task : tasks) {
            if (!committed.contains(task)) {
                throw new JobException(staging + " holds no output of task " + task);
            }
        }
        return tasks;
    }

    private static void addTasks(List<String> tasks, char kind, long count) {
        for (int number = 0; number < count; number++) {
            tasks.add(taskName(kind, number));
        }
    }

    private void commitFormat(StagedOutput output, Manifest gathered) throws IOException {
        if (!output.place().isEmpty()) {
            store.createDirectories(output.staged());
        }
        output.format().commit(output, output.staged());
        if (ExternalFormat.of(output.format()) != null
                && store.find(output.shared()).isPresent()) {
            gathered.take(Manifest.ofFiles(output.shared(), output.isNamed(), store), output.place(), store);
        }
    }

    /** The second half of a commit. It throws only if {@code _SUCCESS} cannot be seen. */
    public void markSuccess() {
        try {
            store.rename(markerIn(directory), StorePaths.child(directory, SUCCESS));
        } catch (Throwable e) {
            JobException failure = cannotCommit(e);
            if (!wasRenamed(failure)) {
                throw failure;
            }
        }
        try {
            store.sync(directory);
            store.delete(staging);
            store.delete(markerIn(directory)); // what a rename that copies may have left
        } catch (Throwable e) {
            warnOfLeftovers(e);
        }
    }

    private void warnOfLeftovers(Throwable cause) {
        try {
            System.getLogger("io.ringsort")
                    .log(
                            System.Logger.Level.WARNING,
                            "the job has committed, but cannot sync its " + SUCCESS + " or delete " + staging,
                            cause);
        } catch (Error e) {
            // On a full heap the warning fails too, and must not make a job that has committed look failed.
        }
    }

    /** A rename can fail after it has happened, and readers may have begun by then. */
    private boolean wasRenamed(JobException failedRename) {
        try {
            return isMarkedSuccess();
        } catch (Throwable e) {
            failedRename.addSuppressed(e);
            return false;
        }
    }

    /** Returns whether the output directory holds {@code _SUCCESS}, which may be another job's. */
    public boolean isMarkedSuccess() throws IOException {
        return store.find(StorePaths.child(directory, SUCCESS)).isPresent();
    }

    private JobException cannotCommit(Throwable cause) {
        return FailureWording.at("cannot commit output " + directory, cause);
    }

    /** Tells the formats that the job has failed. Their failures join {@code why}. */
    public void abortFormats(Throwable why) {
        outputs().forEach(output -> Cleanup.after(why, () -> output.format().abort(output)));
    }

    /**
     * Deletes what is staged, and an output that was placed but has no {@code _SUCCESS}. A commit under way in another
     * process has then either happened or lost its files or its marker. Failures join {@code why}, but a
     * full heap is thrown if the output may still be there, and leaves what another call needs.
     */
    public void discard(Throwable why) {
        try {
            withdrawOutput();
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) {
            Cleanup.after(why, () -> {
                throw Cleanup.unchecked(e);
            });
        }
        Cleanup.after(why, () -> store.delete(staging));
    }

    /** Deletes the output directory only if this job staged every name in it: it may be another job's. */
    private void withdrawOutput() throws IOException {
        if (store.find(staged(OUTPUT_MANIFEST)).isEmpty()) {
            return;
        }
        store.delete(markerIn(staged(OUTPUT)));
        Optional<FileStore.Entry> placed =
                store.find(directory); // no lambda, whose first use could fail on a full heap
        if (placed.isPresent() && placed.get().isDirectory()) {
            store.delete(markerIn(directory));
            Set<String> ours =
                    Manifest.read(staged(OUTPUT_MANIFEST), store).lengths().keySet();
            if (ours.containsAll(Manifest.of(directory, store).lengths().keySet())) {
                store.delete(directory);
            }
        }
    }

    private String markerIn(String place) {
        return StorePaths.child(place, StorePaths.name(staging));
    }

    private String staged(String path) {
        return StorePaths.child(staging, path);
    }
}

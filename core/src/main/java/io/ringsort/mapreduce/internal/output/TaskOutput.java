package io.ringsort.mapreduce.internal.output;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TaskContext;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.Stages;
import io.ringsort.mapreduce.internal.store.StorePaths;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a task has written. A runner calls {@link #commit} once the task has run, or {@link #abort}.
 * Attempts may be retried or run side by side: the runner lets one commit at a time, and the last to do so counts.
 */
public final class TaskOutput {
    /** With this many files open, a task spools the further ones that allow it. A compressor may take tens of megabytes. */
    private static final int MAX_OPEN = 16;

    private static final int MAX_OPEN_COMPRESSED = 2;

    private final OutputCommitter committer;

    private final JobPlan plan;
    private final JobContext job;
    private final FileStore store;
    private final String task;
    private final String attempt;
    private final String directory;
    private final String manifest;
    private final Consumer<String> startSync;
    private final List<RecordWriter<Object, Object>> writers = new ArrayList<>();
    private final Map<NamedOutput<?, ?>, RecordWriter<Object, Object>> named = new HashMap<>();
    private final Map<String, OutputFile> files = new LinkedHashMap<>();
    private final Set<String> filesOfNamed = new HashSet<>();
    private final List<ExternalFiles> external = new ArrayList<>();
    private @Nullable FileSpool spool;
    private boolean closed;
    private boolean aborted;
    private boolean finished;

    /** A directory that an external format writes to, and the place of its files in the job's output. */
    private record ExternalFiles(String directory, String place, boolean areNamed) {}

    TaskOutput(
            OutputCommitter committer,
            JobPlan plan,
            JobContext job,
            String task,
            String attempt,
            Consumer<String> startSync) {
        this.committer = committer;
        this.plan = plan;
        this.job = job;
        this.task = task;
        this.attempt = attempt;
        store = committer.store();
        directory = StorePaths.child(committer.attemptRoot(attempt), task);
        manifest = committer.manifestOf(task);
        this.startSync = startSync;
    }

    public String task() {
        return task;
    }

    public RecordWriter<Object, Object> openMain(TaskContext context) throws IOException {
        return open(StagedOutput.MAIN, plan.output(), context);
    }

    public void write(NamedOutput<?, ?> output, Object key, Object value, TaskContext context) throws IOException {
        RecordWriter<Object, Object> writer = named.get(output);
        if (writer == null) {

            if (!plan.namedOutputs().contains(output)) {
                throw new IllegalArgumentException("output " + output.name() + " was not given to Job.alsoWriting");
            }
            writer = open(
                    output.name(), Stages.erase(output.formatIn(plan.output().directory()), "format"), context);
            named.put(output, writer);
        }
        writer.write(key, value);
    }

    private RecordWriter<Object, Object> open(String name, OutputFormat<Object, Object> format, TaskContext context)
            throws IOException {

        RecordWriter<Object, Object> writer =
                requireNonNull(format.open(new FormatContext(context, committer.stage(name, format))), "writer");
        writers.add(writer);
        return writer;
    }

    /** Closes every writer, and then every file that one has left open. */
    public void close() throws Exception {
        if (!closed) {
            List<AutoCloseable> steps = new ArrayList<>(writers);
            steps.add(this::writeSpooled);
            steps.add(this::closeFiles);
            Cleanup.all(steps);
        }
    }

    private void writeSpooled() throws IOException {
        try (FileSpool last = spool) {
            spool = null;
            if (last != null && !aborted) {
                last.writeAll();
            }
        }
    }

    private void closeFiles() throws Exception {
        closed = true;
        Cleanup.all(List.copyOf(files.values()));
    }

    /**
     * Returns whether the attempt has yet to commit. One that could have had output must, even if it has none: the job
     * could not otherwise tell that from output that was lost.
     */
    public boolean needsCommit() {
        return !finished && !(writers.isEmpty() && plan.namedOutputs().isEmpty());
    }

    /** Makes this attempt the one that counts. If it throws, it has aborted. */
    public void commit() {
        if (!needsCommit()) {
            return;
        }
        try {
            Map<String, Long> lengths = new LinkedHashMap<>();
            files.forEach((name, file) -> lengths.put(name, file.length()));
            publish(new Manifest(directory, lengths, filesOfNamed));
            finished = true;
        } catch (Throwable e) {
            JobException failure = FailureWording.at("task " + task + " cannot commit", e);
            abort(failure);
            throw failure;
        }
    }

    /** Replaces any earlier attempt's manifest. The task counts as committed only once each of its writers has. */
    private void publish(Manifest written) throws IOException {

        written.checkIn(directory, store);
        store.delete(manifest);
        for (RecordWriter<?, ?> writer : writers) {
            writer.commit();
        }
        for (ExternalFiles each : external) {
            written.take(Manifest.ofFiles(each.directory(), each.areNamed(), store), each.place(), store);
        }
        try {
            written.write(manifest, store);
        } catch (Throwable e) {
            Cleanup.after(e, () -> store.delete(manifest));
            throw e;
        }
    }

    /** Drops what the attempt wrote, unless it has committed. Its own failures join {@code why}. */
    public void abort(Throwable why) {
        aborted = true;
        Cleanup.after(why, this::close);
        Cleanup.after(why, this::discard);
    }

    private void discard() throws Exception {
        if (!finished) {
            finished = true;
            List<AutoCloseable> steps = new ArrayList<>();
            writers.forEach(writer -> steps.add(writer::abort));
            steps.add(() -> store.delete(directory));
            Cleanup.all(steps);
        }
    }

    private OutputStream createDeferrable(String name, @Nullable Compression compression, Counter bytesWritten)
            throws IOException {
        checkCreatable(name);
        FileSpool.Target target = () ->
                compression == null ? create(name, bytesWritten) : compression.compress(create(name, bytesWritten));
        if (files.size() < (compression == null ? MAX_OPEN : MAX_OPEN_COMPRESSED)) {
            return target.create();
        }
        if (spool == null) {
            spool = new FileSpool(plan.sideSortSettings(job, 1));
        }
        return spool.add(target);
    }

    private void checkCreatable(String name) {
        if (closed) {
            throw new IllegalStateException("the task has ended");
        }
        for (String part : name.split("/", -1)) {
            if (part.isEmpty() || part.equals(".") || part.equals("..") || part.contains("\\")) {
                throw new IllegalArgumentException("'" + name + "' is not a plain path inside the output directory");
            }
        }
    }

    private OutputStream create(String name, Counter bytesWritten) throws IOException {
        checkCreatable(name);

        String path = StorePaths.child(directory, name);
        if (files.isEmpty() || name.contains("/")) {
            store.createDirectories(StorePaths.parent(path));
        }
        OutputFile file = new OutputFile(
                StorePaths.child(plan.output().directory(), name),
                store.create(path),
                files.isEmpty(),
                bytesWritten,
                () -> startSync.accept(path));
        files.put(name, file);
        return file;
    }

    private final class FormatContext implements OutputContext, Subdirectory.Deferring, ExternalFormat.Attempt {
        private final TaskContext context;
        private final Counter bytesWritten;
        private final StagedOutput output;

        FormatContext(TaskContext context, StagedOutput output) {
            this.context = context;
            bytesWritten = context.counter(StandardCounter.BYTES_WRITTEN);
            this.output = output;
        }

        private String register(String name) {
            String path = StorePaths.child(output.place(), name);
            if (output.isNamed()) {
                filesOfNamed.add(path);
            }
            return path;
        }

        @Override
        public String fileName() {
            return output.name() + "-" + task;
        }

        @Override
        public StagedOutput output() {
            return output;
        }

        @Override
        public String task() {
            return task;
        }

        @Override
        public String attempt() {
            return attempt;
        }

        @Override
        public String newDirectory(String subdirectory) throws IOException {
            String place = StorePaths.child(output.place(), subdirectory);
            checkCreatable(StorePaths.child(place, task));
            String path = StorePaths.child(directory, ".external-" + external.size());
            store.createDirectories(path);
            external.add(new ExternalFiles(path, place, output.isNamed()));
            return path;
        }

        @Override
        public OutputStream create(String name) throws IOException {
            return TaskOutput.this.create(register(name), bytesWritten);
        }

        @Override
        public OutputStream createDeferrable(String name, @Nullable Compression compression) throws IOException {
            return TaskOutput.this.createDeferrable(register(name), compression, bytesWritten);
        }

        @Override
        public Counter counter(String group, String name) {
            return context.counter(group, name);
        }

        @Override
        public <T> T cached(CacheFile<T> file) {
            return context.cached(file);
        }

        @Override
        public FileStore files() {
            return context.files();
        }

        @Override
        public Optional<String> property(String name) {
            return context.property(name);
        }
    }
}

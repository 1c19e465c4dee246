package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.task.Cleanup;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.internal.base.FailureWording;
import io.ringsort.mapreduce.internal.base.StorePaths;
import io.ringsort.mapreduce.internal.output.FileSpool;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.output.OutputFile;
import io.ringsort.mapreduce.internal.output.Subdirectory;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.Stages;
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
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a task has written. A runner calls {@link #commit} once the task has run, or {@link #abort}.
 * Attempts may be retried or run side by side: the runner lets one commit at a time, and the last to do so counts.
 */
public final class TaskOutput {
    /** With so many files open, a task puts off those that it can. A compressor may take tens of megabytes. */
    private static final int MAX_OPEN = 16;

    private static final int MAX_OPEN_COMPRESSED = 2;

    private static final String MAIN = "part";

    private final TaskScope scope;
    private final OutputCommitter committer;
    private final String task;
    private final String directory;
    private final List<RecordWriter<Object, Object>> writers = new ArrayList<>();
    private final Map<NamedOutput<?, ?>, RecordWriter<Object, Object>> named = new HashMap<>();
    private final Map<String, OutputFile> files = new LinkedHashMap<>();
    private final Set<String> filesOfNamed = new HashSet<>();
    private @Nullable FileSpool spool;
    private boolean closed;
    private boolean aborted;
    private boolean decided;

    TaskOutput(TaskScope scope, char kind, int number, String attempt) {
        this.scope = scope;
        task = OutputCommitter.taskName(kind, number);
        committer = scope.job.committer(scope.host);
        directory = committer.attemptDirectory(attempt, task);
    }

    String task() {
        return task;
    }

    RecordWriter<Object, Object> openMain() throws IOException {
        return open(MAIN, scope.job.plan().output());
    }

    void write(NamedOutput<?, ?> output, Object key, Object value) throws IOException {
        RecordWriter<Object, Object> writer = named.get(output);
        if (writer == null) {
            JobPlan plan = scope.job.plan();
            if (!plan.namedOutputs().contains(output)) {
                throw new IllegalArgumentException("output " + output.name() + " was not given to Job.alsoWriting");
            }
            writer = open(
                    output.name(), Stages.erase(output.formatIn(plan.output().directory()), "format"));
            named.put(output, writer);
        }
        writer.write(key, value);
    }

    private RecordWriter<Object, Object> open(String name, OutputFormat<Object, Object> format) throws IOException {
        RecordWriter<Object, Object> writer =
                requireNonNull(format.open(new Lent(committer.placeOf(format), name)), "writer");
        writers.add(writer);
        return writer;
    }

    /** Closes every writer, and then every file that one has left open. */
    void close() throws Exception {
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
        return !decided
                && !(writers.isEmpty() && scope.job.plan().namedOutputs().isEmpty());
    }

    /** Makes this attempt the one that counts. If it throws, it has aborted. */
    public void commit() {
        if (!needsCommit()) {
            return;
        }
        try {
            Map<String, Long> lengths = new LinkedHashMap<>();
            files.forEach((name, file) -> lengths.put(name, file.length()));
            committer.commitAttempt(task, directory, lengths, filesOfNamed, writers);
            decided = true;
        } catch (Throwable e) {
            JobException failure = FailureWording.at("task " + task + " cannot commit", e);
            abort(failure);
            throw failure;
        }
    }

    /** Drops what the attempt wrote, unless it has committed. Its own failures join {@code why}. */
    public void abort(Throwable why) {
        aborted = true;
        Cleanup.after(why, this::close);
        Cleanup.after(why, this::discard);
    }

    private void discard() throws Exception {
        if (!decided) {
            decided = true;
            List<AutoCloseable> steps = new ArrayList<>();
            writers.forEach(writer -> steps.add(writer::abort));
            steps.add(() -> scope.host.files().delete(directory));
            Cleanup.all(steps);
        }
    }

    private OutputStream createSoonerOrLater(String name, @Nullable Compression compression) throws IOException {
        checkCreatable(name);
        FileSpool.Target target = () -> compression == null ? create(name) : compression.compress(create(name));
        if (files.size() < (compression == null ? MAX_OPEN : MAX_OPEN_COMPRESSED)) {
            return target.create();
        }
        if (spool == null) {
            spool = new FileSpool(scope.job.plan().settings(), scope.host);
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

    private OutputStream create(String name) throws IOException {
        checkCreatable(name);
        FileStore store = scope.host.files();
        String path = StorePaths.child(directory, name);
        if (files.isEmpty() || name.contains("/")) {
            store.createDirectories(StorePaths.parent(path));
        }
        OutputFile file = new OutputFile(
                StorePaths.child(scope.job.plan().output().directory(), name),
                store.create(path),
                files.isEmpty(),
                scope.counters.get(StandardCounter.BYTES_WRITTEN),
                () -> scope.host.startSync(path));
        files.put(name, file);
        return file;
    }

    private final class Lent implements OutputContext, Subdirectory.Deferring {
        private final String place;
        private final String outputName;

        Lent(String place, String outputName) {
            this.place = place;
            this.outputName = outputName;
        }

        private String claim(String name) {
            String path = StorePaths.child(place, name);
            if (!outputName.equals(MAIN)) {
                filesOfNamed.add(path);
            }
            return path;
        }

        @Override
        public String fileName() {
            return outputName + "-" + task;
        }

        @Override
        public OutputStream create(String name) throws IOException {
            return TaskOutput.this.create(claim(name));
        }

        @Override
        public OutputStream createSoonerOrLater(String name, @Nullable Compression compression) throws IOException {
            return TaskOutput.this.createSoonerOrLater(claim(name), compression);
        }

        @Override
        public Counter counter(String group, String name) {
            return scope.counter(group, name);
        }

        @Override
        public <T> T cached(CacheFile<T> file) {
            return scope.cached(file);
        }

        @Override
        public FileStore files() {
            return scope.files();
        }

        @Override
        public Optional<String> property(String name) {
            return scope.property(name);
        }
    }
}

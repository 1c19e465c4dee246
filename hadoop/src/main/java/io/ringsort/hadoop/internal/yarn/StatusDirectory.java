package io.ringsort.hadoop.internal.yarn;

import io.ringsort.mapreduce.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Carries to the submitter what Hadoop does not: a failure as the exception that it was, and notes on how far the commit
 * got. It is a directory in the user's private staging area, which its first file makes and the submitter deletes.
 *
 * <pre>
 * TASK or job   | the message | the cause, or null |, in Java's serialization
 * NAME.note     empty
 * </pre>
 */
final class StatusDirectory {
    /** The name for a failure to set up or commit the job. */
    static final String WHOLE_JOB = "job";

    private static final String PROPERTY = "mapreduce.job.ringsort.mailbox";
    private static final String NOTE = ".note";
    private static final Pattern TASK_ID = Pattern.compile("task_\\d+_\\d+_[mr]_\\d+");
    private static final long MAX_BYTES = 4 << 20;

    /** Some of a task's work. */
    @FunctionalInterface
    interface Step {
        void run() throws IOException, InterruptedException;
    }

    private final Configuration conf;
    private final Path directory;

    StatusDirectory(Configuration conf) {
        this.conf = conf;
        directory = new Path(conf.get(PROPERTY));
    }

    static void choosePath(Configuration conf, Path stagingArea) {
        conf.set(PROPERTY, new Path(stagingArea, "ringsort-mailbox-" + UUID.randomUUID()).toString());
    }

    void note(String name) throws IOException {
        files().create(new Path(directory, name + NOTE), true).close();
    }

    boolean hasNote(String name) throws IOException {
        return files().exists(new Path(directory, name + NOTE));
    }

    void guard(TaskAttemptContext task, Step step) throws IOException {
        guard(task.getTaskAttemptID().getTaskID().toString(), step);
    }

    /** Runs {@code step}, and stores what it throws under {@code name} before it rethrows that to Hadoop. */
    void guard(String name, Step step) throws IOException {
        try {
            step.run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the task was interrupted", e);
        } catch (IOException | RuntimeException e) {
            put(name, e instanceof JobException own ? own : new JobException(name + ": " + e, e), e);
            throw e;
        }
    }

    private void put(String name, JobException failure, Exception thrown) {
        try (OutputStream file = files().create(new Path(directory, name), true);
                ObjectOutputStream out = new ObjectOutputStream(file)) {
            out.writeObject(failure.getMessage());
            out.writeObject(failure.getCause());
        } catch (IOException | RuntimeException e) {
            thrown.addSuppressed(e);
        }
    }

    /**
     * Returns the failure that ended the job. Others may be of attempts that Hadoop then retried with success.
     *
     * @param summary Hadoop's own words, which name the task that failed too often; its local runner has none
     */
    Optional<JobException> failure(String summary) throws IOException {
        if (!files().exists(directory)) {
            return Optional.empty();
        }
        Matcher blamed = TASK_ID.matcher(summary);
        String task = blamed.find() ? blamed.group() : null;
        return Stream.of(files().listStatus(directory))
                .map(FileStatus::getPath)
                .filter(path -> task == null
                        ? !path.getName().endsWith(NOTE)
                        : path.getName().equals(task))
                .min(Comparator.comparing(path -> !path.getName().equals(WHOLE_JOB)))
                .flatMap(this::read);
    }

    /** Leaves out a cause that cannot be deserialized. */
    private Optional<JobException> read(Path path) {
        String message = null;
        try (InputStream file = files().open(path);
                ObjectInputStream in = new FailureInput(file, conf.getClassLoader())) {
            message = (String) in.readObject();
            Throwable cause = (Throwable) in.readObject();
            return Optional.of(cause == null ? new JobException(message) : new JobException(message, cause));
        } catch (IOException | ClassNotFoundException e) {
            return Optional.ofNullable(message).map(JobException::new);
        }
    }

    void delete() throws IOException {
        files().delete(directory, true);
    }

    private FileSystem files() throws IOException {
        return directory.getFileSystem(conf);
    }

    /** Reads exceptions of the job's classes, and of other objects only the JDK's plain values and collections. */
    private static final class FailureInput extends ObjectInputStream {
        private static final ObjectInputFilter PLAIN = ObjectInputFilter.Config.createFilter("maxbytes=" + MAX_BYTES
                + ";maxarray=" + MAX_BYTES + ";maxdepth=200;java.lang.*;java.util.*;java.math.*;java.time.*;!*");

        private final ClassLoader loader;

        FailureInput(InputStream in, ClassLoader loader) throws IOException {
            super(in);
            this.loader = loader;
            setObjectInputFilter(FailureInput::check);
        }

        private static ObjectInputFilter.Status check(ObjectInputFilter.FilterInfo info) {
            Class<?> type = info.serialClass();
            boolean harmless = type != null && (Throwable.class.isAssignableFrom(type) || type.isEnum());
            return harmless ? ObjectInputFilter.Status.ALLOWED : PLAIN.checkInput(info);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
            return Class.forName(description.getName(), false, loader);
        }
    }
}

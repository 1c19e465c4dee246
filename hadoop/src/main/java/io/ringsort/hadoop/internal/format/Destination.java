package io.ringsort.hadoop.internal.format;

import io.ringsort.hadoop.internal.yarn.HadoopFileStore;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.output.StagedOutput;
import io.ringsort.mapreduce.internal.task.TaskHost;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** An instance of one of Hadoop's output formats, with its committer, set up for one attempt and one output path. */
final class Destination<K, V> {
    /** Hadoop 2 has no such factories. */
    private static final String COMMITTER_FACTORY = "mapreduce.outputcommitter.factory.class";

    private final OutputFormat<K, V> format;
    private final TaskAttemptContext context;
    private final Path path;
    private final boolean isShared;
    private @Nullable OutputCommitter committer;

    /** @param isShared whether other attempts write to {@code directory} too */
    Destination(
            OutputFormat<K, V> format,
            FormatSettings settings,
            StagedOutput output,
            TaskAttemptID attempt,
            String directory,
            boolean isShared)
            throws IOException {
        this.format = format;
        this.isShared = isShared;
        path = resolve(directory, output.files());
        JobConf conf = settings.copyFor(output.runner().files());
        FormatSettings.setPaths(conf, FileOutputFormat.OUTDIR, path.toString());
        FormatSettings.describeTask(conf, attempt);
        conf.setNumMapTasks(output.maps());
        conf.setNumReduceTasks(output.reducers());
        if (output.isNamed()) {
            conf.set("mapreduce.output.basename", output.name());
            conf.set("avro.mo.config.namedOutput", output.name()); // Avro's formats read only this one
        }
        if (!settings.isSet(COMMITTER_FACTORY)) { // a file system's own committer would only repeat what the job does
            conf.set(COMMITTER_FACTORY, "org.apache.hadoop.mapreduce.lib.output.FileOutputCommitterFactory");
        }
        // In a shared directory, only the first algorithm lets a later attempt replace all that an earlier one
        // committed.
        conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, isShared ? 1 : 2);
        conf.setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, false);
        ReflectionUtils.setConf(format, conf);
        context = output.runner() instanceof TaskHost host
                ? new TaskAttemptContextImpl(conf, attempt, new FormatReporter(host))
                : new TaskAttemptContextImpl(conf, attempt);
    }

    private static Path resolve(String path, FileStore store) throws IOException {
        if (store instanceof HadoopFileStore hadoops) {
            return hadoops.resolve(path);
        }
        if (store != FileStore.local()) {
            throw new JobException(
                    "Hadoop's formats cannot write to a " + store.getClass().getName());
        }
        return new Path("file", null, new File(path).getCanonicalPath()); // Hadoop would drop a link before a ".."
    }

    /**
     * Names an attempt for the format. To a committer each output of a run is a job, whose name every process can work out. The
     * task's number is ours, since it names the part file.
     *
     * @param task such as {@code r-00003}
     * @param attempt ends in its number
     */
    static TaskAttemptID attemptId(StagedOutput output, String task, String attempt) {
        long job = UUID.nameUUIDFromBytes(output.shared().getBytes(StandardCharsets.UTF_8))
                        .getMostSignificantBits()
                >>> 1;
        return new TaskAttemptID(
                Long.toString(job),
                1,
                task.startsWith("m") ? TaskType.MAP : TaskType.REDUCE,
                Integer.parseInt(task.substring(2)),
                Integer.parseInt(attempt.substring(attempt.lastIndexOf('_') + 1)));
    }

    OutputFormat<K, V> format() {
        return format;
    }

    TaskAttemptContext context() {
        return context;
    }

    Path path() {
        return path;
    }

    OutputCommitter committer() throws IOException, InterruptedException {
        if (committer == null) {
            committer = format.getOutputCommitter(context);
        }
        return committer;
    }

    /** Returns whether the committer is a {@code FileOutputCommitter} of this output path. */
    boolean onlyMovesFiles() throws IOException, InterruptedException {
        Path work = committer() instanceof FileOutputCommitter files ? files.getWorkPath() : null;
        return work != null && work.toUri().getPath().startsWith(path.toUri().getPath() + "/");
    }

    /** Returns the size of this attempt's files, or 0 if they cannot be told from others'. */
    long ownBytes() throws IOException {
        return isShared ? 0 : files().getContentSummary(path).getLength();
    }

    /** Deletes what the committer has left of its own, from a path that no other attempt is using. */
    void tidy() throws IOException {
        for (String name :
                new String[] {FileOutputCommitter.PENDING_DIR_NAME, FileOutputCommitter.SUCCEEDED_FILE_NAME}) {
            Path left = new Path(path, name);
            if (!files().delete(left, true) && files().exists(left)) {
                throw new IOException("cannot delete " + left);
            }
        }
    }

    boolean isShared() {
        return isShared;
    }

    private FileSystem files() throws IOException {
        return path.getFileSystem(context.getConfiguration());
    }
}

package io.ringsort.hadoop.internal.task;

import io.ringsort.buffer.internal.files.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapreduce.MRConfig;

/** Puts spills where the stock buffer's would go: in the task's local directories, which Hadoop picks by free space. */
final class TaskStorage implements Storage {
    private static final String SPILL_LIMIT = "mapreduce.task.spill.files.count.limit";
    private static final int NO_LIMIT = -1;

    private final MapOutputFile paths;
    private final LocalFileSystem disk;
    private final LongSupplier spills;
    private final int spillLimit;
    private final AtomicInteger files = new AtomicInteger();

    TaskStorage(JobConf job, MapOutputFile paths, LongSupplier spills) throws IOException {
        this.paths = paths;
        this.spills = spills;
        disk = FileSystem.getLocal(job);
        spillLimit = TaskSettings.read(job, SPILL_LIMIT, name -> job.getInt(name, NO_LIMIT));
        if (spillLimit < NO_LIMIT) {
            throw new IOException(
                    SPILL_LIMIT + "=" + spillLimit + " is refused: it must be at least 0, or -1 for none");
        }
    }

    @Override
    public Path newPath(long expectedBytes) throws IOException {
        checkSpillLimit();
        Path file = disk.pathToFile(paths.getSpillFileForWrite(files.getAndIncrement(), expectedBytes))
                .toPath();
        Files.deleteIfExists(file); // the name is this attempt's, and the stock buffer would overwrite it too
        return file;
    }

    @Override
    public String directorySetting() {
        return MRConfig.LOCAL_DIR;
    }

    void checkSpillLimit() throws IOException {
        if (spillLimit != NO_LIMIT && spills.getAsLong() > spillLimit) {
            throw new IOException("the task has spilled more often than " + SPILL_LIMIT + "=" + spillLimit + " allows");
        }
    }
}

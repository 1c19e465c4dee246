package io.ringsort.mapreduce;

import io.ringsort.mapreduce.internal.input.FineSplits;
import io.ringsort.mapreduce.internal.input.ListedFiles;
import io.ringsort.mapreduce.internal.input.Listing;
import io.ringsort.mapreduce.internal.input.Splitter;
import io.ringsort.mapreduce.internal.plan.JobProperty;
import java.io.IOException;
import java.util.List;

/**
 * The files that a job reads, and how they are divided into splits. It is immutable.
 *
 * <p>A path names a file or a directory, or is a glob with {@code *}, {@code ?}, {@code [a-z]} and <code>{a,b}</code>.
 * Files are read in the order of the paths, then of their names. Names that start with {@code _} or {@code .} are
 * skipped. A file with the suffix of a compression format is never divided.
 *
 * <p>A job reads each file to the length that it had at submission, and fails if it is shortened, replaced or written anew.
 *
 * <p>To notice that, the job compares a file's identity, length, first and last KiB and, unless it has grown, time of
 * change. On HDFS, which only appends, identity and length suffice. A format of your own gets this check if it uses
 * {@link #splits} and {@link JobContext#files}.
 *
 * <p>A split has {@code max(minimum, min(maximum, block size))} bytes, or up to a tenth more at a file's end. The local
 * block size is 32 MiB. Unless you set a maximum or the mappers write files, a local job cuts finer, down to 2 MiB, to
 * keep its threads busy.
 */
public final class InputFiles {
    private static final long UNSET = 0;

    private final List<String> paths;
    private final boolean recursive;
    private final boolean whole;
    private final boolean combined;
    private final long minBytes;
    private final long maxBytes;

    private InputFiles(
            List<String> paths, boolean recursive, boolean whole, boolean combined, long minBytes, long maxBytes) {
        this.paths = paths;
        this.recursive = recursive;
        this.whole = whole;
        this.combined = combined;
        this.minBytes = minBytes;
        this.maxBytes = maxBytes;
    }

    /** Names at least one file, directory or glob. */
    public static InputFiles of(String... paths) {
        return of(List.of(paths));
    }

    /** Names at least one file, directory or glob. */
    public static InputFiles of(List<String> paths) {
        if (paths.isEmpty() || paths.contains("")) {
            throw new IllegalArgumentException("an input needs at least one path, and no empty one: " + paths);
        }
        return new InputFiles(List.copyOf(paths), false, false, false, UNSET, UNSET);
    }

    /** Also reads the directories inside a directory, which are otherwise refused. */
    public InputFiles recursive() {
        return new InputFiles(paths, true, whole, combined, minBytes, maxBytes);
    }

    /** Never divides a file, for a format that can only read one from its start. */
    public InputFiles whole() {
        return new InputFiles(paths, recursive, true, combined, minBytes, maxBytes);
    }

    /** Packs files into one split until it reaches the maximum size; with no maximum, all files make one split. */
    public InputFiles combined() {
        return new InputFiles(paths, recursive, whole, true, minBytes, maxBytes);
    }

    /** Raises the split size above the store's block size. It wins over the maximum, except in combined splits. */
    public InputFiles minSplitBytes(long bytes) {
        return new InputFiles(paths, recursive, whole, combined, positive(bytes), maxBytes);
    }

    /** Lowers the split size below the store's block size. A file's last split may be a tenth larger. */
    public InputFiles maxSplitBytes(long bytes) {
        return new InputFiles(paths, recursive, whole, combined, minBytes, positive(bytes));
    }

    private static long positive(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("a split size must be at least 1 byte, not " + bytes);
        }
        return bytes;
    }

    /**
     * Lists the files and divides them as Hadoop does.
     *
     * @throws JobException if a path matches nothing
     */
    public List<Split> splits(JobContext job) throws IOException {
        long min = minBytes != UNSET ? minBytes : JobProperty.MIN_SPLIT_BYTES.number(job, 1);
        long max = maxBytes != UNSET ? maxBytes : JobProperty.MAX_SPLIT_BYTES.number(job, Long.MAX_VALUE);
        boolean descend = recursive || JobProperty.RECURSIVE.flag(job);
        List<FileStore.Entry> files = Listing.of(job.files(), paths, descend);
        if (job instanceof ListedFiles listed) {
            files = listed.add(files);
        }
        Splitter splitter = new Splitter(job.files(), whole);
        if (combined) {
            return splitter.combine(files, max);
        }
        if (max == Long.MAX_VALUE && job instanceof FineSplits runner) {
            max = runner.maxSplitBytes(
                    files.stream().mapToLong(FileStore.Entry::length).sum());
        }
        return splitter.divide(files, min, max);
    }
}

package io.ringsort.mapreduce.internal.input;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The context in which a job's formats list their input at submission. It keeps the version of each file that they list. */
public final class ListedFiles implements JobContext, FineSplits {
    private final JobContext job;
    private final Map<String, FileVersion> versions = new ConcurrentHashMap<>();

    public ListedFiles(JobContext job) {
        this.job = job;
    }

    /** Returns {@code files} with the lengths of their versions. */
    public List<FileStore.Entry> add(List<FileStore.Entry> files) throws IOException {
        List<FileStore.Entry> listed = new ArrayList<>();
        for (FileStore.Entry file : files) {
            FileVersion version = versions.get(file.path());
            if (version == null) {
                version = FileVersion.of(file.path(), job.files());
                versions.put(file.path(), version);
            }
            listed.add(new FileStore.Entry(file.path(), false, version.length()));
        }
        return listed;
    }

    /** Returns the versions of a split's files. A format that does not list files has none. */
    public Map<String, FileVersion> versionsOf(Split split) {
        Map<String, FileVersion> own = new HashMap<>();
        for (Split.Range range : split.ranges()) {
            FileVersion version = versions.get(range.file());
            if (version != null) {
                own.put(range.file(), version);
            }
        }
        return Map.copyOf(own);
    }

    @Override
    public long maxSplitBytes(long bytes) {
        return job instanceof FineSplits runner ? runner.maxSplitBytes(bytes) : Long.MAX_VALUE;
    }

    @Override
    public FileStore files() {
        return job.files();
    }

    @Override
    public Optional<String> property(String name) {
        return job.property(name);
    }
}

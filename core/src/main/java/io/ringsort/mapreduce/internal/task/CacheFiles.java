package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The cache files of one run of a job, each loaded by the first task that asks for it. */
public final class CacheFiles {
    private final List<CacheFile<?>> declared;
    private final Map<String, FileVersion> versions;
    private final Map<CacheFile<?>, Object> loaded = new ConcurrentHashMap<>();

    public CacheFiles(List<CacheFile<?>> declared, Map<String, FileVersion> versions) {
        this.declared = declared;
        this.versions = versions;
    }

    /** Checks a job's cache files at its submission. */
    public static CacheFiles accept(List<CacheFile<?>> declared, FileStore store) throws IOException {
        Map<String, FileVersion> versions = new HashMap<>();
        for (CacheFile<?> file : declared) {
            Compressions.formatOf(store, file.path());
            Optional<FileStore.Entry> entry = store.find(file.path());
            if (entry.isEmpty() || entry.get().isDirectory()) {
                throw new JobException(
                        "cache file " + file.path() + (entry.isEmpty() ? " does not exist" : " is a directory"));
            }
            versions.put(file.path(), FileVersion.of(file.path(), store));
        }
        return new CacheFiles(declared, versions);
    }

    public Map<String, FileVersion> versions() {
        return versions;
    }

    @SuppressWarnings("unchecked") // each file is mapped to what its own loader returned
    <T> T get(CacheFile<T> file, TaskHost host) {
        Object contents = loaded.get(file);
        return (T) (contents != null ? contents : load(file, host));
    }

    private synchronized Object load(CacheFile<?> file, TaskHost host) {
        if (!declared.contains(file)) {
            throw new IllegalArgumentException("cache file " + file.path() + " was not given to Job.caching");
        }
        Object contents = loaded.get(file);
        if (contents == null) {
            FileVersion version = requireNonNull(versions.get(file.path()));
            try (InputStream in = Compressions.decompress(
                    Compressions.formatOf(host.files(), file.path()), version.limit(host.openCacheFile(file), 0))) {
                LoaderInput checked = new LoaderInput(in);
                contents = requireNonNull(file.loader().load(checked), "the loader returned null");
                checked.checkWhole();
                version.check(host.files());
            } catch (IOException | RuntimeException e) {
                throw FailureWording.at("cannot load cache file " + file.path(), e);
            }
            loaded.put(file, contents);
        }
        return contents;
    }
}

package io.ringsort.buffer;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.SettingNames;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Settings made in code. Each wins over its system property, which wins over the default; properties are read when a
 * sort opens. An instance is immutable: each method returns a changed copy, or throws {@link SettingException}.
 */
public final class SortSettings {
    private static final SortSettings DEFAULTS = new SortSettings(new TreeMap<>(), null);

    private final Map<String, String> values;

    private final @Nullable SortPool pool;

    private SortSettings(Map<String, String> values, @Nullable SortPool pool) {
        this.pool = pool;
        this.values = Collections.unmodifiableMap(values);
    }

    /** Returns settings that leave everything to the system properties and the defaults. */
    public static SortSettings defaults() {
        return DEFAULTS;
    }

    /** Sets {@code sortmb}, the size of the ring in MiB: 1 to 1048576, by default 100. */
    public SortSettings sortMb(int mebibytes) {
        return with(Setting.SORT_MB, mebibytes);
    }

    /** Sets {@code spillper}, how full the ring is when a spill starts: above 0 and at most 1, by default 0.8. */
    public SortSettings spillPercent(double fraction) {
        return with(Setting.SPILL_PERCENT, fraction);
    }

    /** Sets {@code io.sort.factor}, the most runs that one merge reads: 2 to 1024, by default 64. */
    public SortSettings sortFactor(int runs) {
        return with(Setting.SORT_FACTOR, runs);
    }

    /** Sets {@code ringsort.combine.minspills}, the fewest spills for which a job combines again in the merge. */
    public SortSettings combineMinSpills(int spills) {
        return with(Setting.COMBINE_MIN_SPILLS, spills);
    }

    /** Sets {@code ringsort.compress}: whether spill files are compressed with LZ4. By default they are not. */
    public SortSettings compress(boolean lz4) {
        return with(Setting.COMPRESS, lz4 ? "lz4" : "none");
    }

    /** Sets {@code ringsort.encrypt}: whether spill files are encrypted, with a key that is held only in memory. */
    public SortSettings encrypt(boolean encrypt) {
        return with(Setting.ENCRYPT, encrypt);
    }

    /** Sets {@code ringsort.threads}, which counts the caller. By default it is the number of cores. */
    public SortSettings threads(int threads) {
        return with(Setting.THREADS, threads);
    }

    /**
     * Sets {@code ringsort.threadsafe}, which says that your comparator, combiner and codecs may be called from several threads
     * at once, and at any time until the sort is closed. By default they are called one at a time.
     */
    public SortSettings threadSafe(boolean threadSafe) {
        return with(Setting.THREAD_SAFE, threadSafe);
    }

    /**
     * Sets {@code ringsort.tmpdir}, the directories that spills are spread over. A name may hold no comma, and neither
     * start nor end with a space.
     */
    public SortSettings tempDirs(Path... directories) {
        for (Path directory : directories) {
            String name = directory.toString();
            if (name.contains(",") || !name.equals(name.strip())) { // the list would read as other directories
                throw Setting.TEMP_DIRS.refuse(Setting.TEMP_DIRS.property(), name);
            }
        }
        return with(
                Setting.TEMP_DIRS,
                Arrays.stream(directories).map(Path::toString).collect(Collectors.joining(",")));
    }

    /** Takes memory and threads from {@code pool}, which caps {@code sortmb} and {@code ringsort.threads}. */
    public SortSettings pool(SortPool pool) {
        return new SortSettings(values, Objects.requireNonNull(pool, "pool"));
    }

    /** Returns the pool, if one has been set. */
    public Optional<SortPool> pool() {
        return Optional.ofNullable(pool);
    }

    /** Sets a setting by the name of its property, or by Hadoop's name for it. */
    public SortSettings set(String name, String value) {
        Setting setting = Setting.named(name).orElseThrow(() -> SettingNames.unknown(name));
        return with(setting, setting.parse(name, Objects.requireNonNull(value, "value")));
    }

    /** Returns what has been set here, by property name. */
    public Map<String, String> asMap() {
        return values;
    }

    private SortSettings with(Setting setting, Object value) {
        Map<String, String> changed = new TreeMap<>(values);
        changed.put(setting.property(), setting.parse(setting.property(), value.toString()));
        return new SortSettings(changed, pool);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SortSettings settings && values.equals(settings.values) && pool == settings.pool;
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return pool == null ? values.toString() : values + " in " + pool;
    }
}

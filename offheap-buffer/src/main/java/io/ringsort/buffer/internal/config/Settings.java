package io.ringsort.buffer.internal.config;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The settings in effect, checked, and where each came from. */
public final class Settings {
    private static final Set<String> WITHOUT_EFFECT = Set.of(
            "map.sort.class",
            "io.sort.record.percent",
            "mapreduce.map.output.compress.codec",
            "mapreduce.task.index.cache.limit.bytes",
            "mapreduce.task.spill.files.count.limit");

    /** Keeps a program that opens many sorts from logging the same line for each. */
    private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

    public enum Origin {
        DEFAULT,
        PROPERTY,
        CODE
    }

    /** A value, with the name that it was given under, which may be Hadoop's. */
    public record Value(String name, String text, Origin origin) {}

    private final Map<Setting, Value> values = new EnumMap<>(Setting.class);

    private final @Nullable SortPool pool;

    private Settings(@Nullable SortPool pool) {
        this.pool = pool;
    }

    /** Lays {@code code} over {@code properties} over the defaults. */
    public static Settings resolve(SortSettings code, Properties properties) {
        checkNames(properties);
        Settings settings = new Settings(code.pool().orElse(null));
        for (Setting setting : Setting.values()) {
            String inCode = code.asMap().get(setting.property());
            Value value =
                    inCode != null ? new Value(setting.property(), inCode, Origin.CODE) : read(setting, properties);
            settings.values.put(
                    setting,
                    value != null ? value : new Value(setting.property(), setting.defaultValue(), Origin.DEFAULT));
        }
        settings.checkTempDirs();
        return settings;
    }

    private static @Nullable Value read(Setting setting, Properties properties) {
        Property.Given given = setting.definition.find(properties::getProperty);
        return given == null ? null : new Value(given.name(), given.text(), Origin.PROPERTY);
    }

    /** The default directory is not checked, so that a sort which fits in memory runs where nothing is writable. */
    private void checkTempDirs() {
        if (get(Setting.TEMP_DIRS).origin() == Origin.DEFAULT) {
            return;
        }
        for (Path directory : tempDirs()) {
            if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
                throw new SettingException(
                        Setting.TEMP_DIRS.property() + "=" + text(Setting.TEMP_DIRS) + " is refused: " + directory
                                + (Files.exists(directory) ? " is not a writable directory" : " does not exist"),
                        null);
            }
        }
    }

    private static void checkNames(Properties properties) {
        for (Object key : properties.keySet()) { // stringPropertyNames would copy them all, for each sort
            String name = key.toString();
            SettingNames.refuseNearMiss(name);
            if (WITHOUT_EFFECT.contains(name) && WARNED.add(name)) {
                System.getLogger("io.ringsort").log(Level.WARNING, name + " has no effect in Ringsort");
            }
        }
    }

    public Value get(Setting setting) {
        return Objects.requireNonNull(values.get(setting));
    }

    private String text(Setting setting) {
        return get(setting).text();
    }

    public @Nullable SortPool pool() {
        return pool;
    }

    public int sortMb() {
        return Math.min(Integer.parseInt(text(Setting.SORT_MB)), pool == null ? Integer.MAX_VALUE : ringMb(pool));
    }

    /** Returns the part of a pool that is for rings. The rest is for the buffers of spills and merges. */
    public static int ringMb(SortPool pool) {
        return pool.mebibytes() - pool.mebibytes() / 8;
    }

    public double spillPercent() {
        return Double.parseDouble(text(Setting.SPILL_PERCENT));
    }

    public int sortFactor() {
        return Integer.parseInt(text(Setting.SORT_FACTOR));
    }

    public int combineMinSpills() {
        return Integer.parseInt(text(Setting.COMBINE_MIN_SPILLS));
    }

    public boolean compress() {
        return text(Setting.COMPRESS).equals("lz4");
    }

    public boolean encrypt() {
        return Boolean.parseBoolean(text(Setting.ENCRYPT));
    }

    public boolean threadSafe() {
        return Boolean.parseBoolean(text(Setting.THREAD_SAFE));
    }

    public int threads() {
        return Math.min(Integer.parseInt(text(Setting.THREADS)), pool == null ? Integer.MAX_VALUE : pool.threads());
    }

    public List<Path> tempDirs() {
        Value value = get(Setting.TEMP_DIRS);
        if (value.origin() == Origin.DEFAULT) {
            return List.of(Path.of(value.text())); // one directory, whose name may hold a comma
        }
        List<Path> directories = new ArrayList<>();
        for (String name : value.text().split(",", -1)) {
            directories.add(Path.of(name));
        }
        return directories;
    }
}

package io.ringsort.buffer.internal.config;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.internal.config.Property.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Each setting of the engine, and its default. */
public enum Setting {
    SORT_MB(new Property(
            Kind.WHOLE_NUMBER,
            "a whole number of MiB from 1 to 1048576",
            1,
            Setting.MAX_SORT_MB,
            List.of("sortmb", "mapreduce.task.io.sort.mb", "io.sort.mb"))),
    SPILL_PERCENT(Property.of(
            Kind.FRACTION,
            "a fraction above 0 and at most 1",
            "spillper",
            "mapreduce.map.sort.spill.percent",
            "io.sort.spill.percent")),
    SORT_FACTOR(Property.wholeNumber(2, Setting.MAX_SORT_FACTOR, "io.sort.factor", "mapreduce.task.io.sort.factor")),
    COMBINE_MIN_SPILLS(Property.wholeNumber(
            0, Integer.MAX_VALUE, "ringsort.combine.minspills", "mapreduce.map.combine.minspills")),
    COMPRESS(Property.of(Kind.COMPRESSION, "none or lz4", "ringsort.compress", "mapreduce.map.output.compress")),
    ENCRYPT(Property.flag("ringsort.encrypt", "mapreduce.job.encrypted-intermediate-data")),
    THREADS(Property.wholeNumber(1, Integer.MAX_VALUE, "ringsort.threads")),
    THREAD_SAFE(Property.flag("ringsort.threadsafe")),
    TEMP_DIRS(Property.of(
            Kind.DIRECTORIES,
            "writable directories with commas between them, whose names hold no comma and no outer space",
            "ringsort.tmpdir"));

    public static final int MAX_SORT_MB = 1 << 20;
    public static final int MAX_SORT_FACTOR = 1024;

    @SuppressWarnings("ImmutableEnumChecker") // its list of names is immutable
    final Property definition;

    Setting(Property definition) {
        this.definition = definition;
    }

    public static Optional<Setting> named(String name) {
        return Arrays.stream(values())
                .filter(each -> each.names().contains(name))
                .findFirst();
    }

    public String property() {
        return names().get(0);
    }

    /** Returns {@link #property}, then Hadoop's names. */
    public List<String> names() {
        return definition.names();
    }

    String defaultValue() {
        return switch (this) {
            case SORT_MB -> "100";
            case SPILL_PERCENT -> "0.8";
            case SORT_FACTOR -> "64";
            case COMBINE_MIN_SPILLS -> "3";
            case COMPRESS -> "none";
            case ENCRYPT, THREAD_SAFE -> "false";
            case THREADS -> Integer.toString(Runtime.getRuntime().availableProcessors());
            case TEMP_DIRS -> System.getProperty("java.io.tmpdir");
        };
    }

    /** See {@link Property#parse}. */
    public String parse(String name, String value) {
        return definition.parse(name, value);
    }

    public SettingException refuse(String name, String value) {
        return definition.refuse(name, value);
    }
}

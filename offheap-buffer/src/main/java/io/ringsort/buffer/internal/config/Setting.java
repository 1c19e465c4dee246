package io.ringsort.buffer.internal.config;

import io.ringsort.buffer.SettingException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Each setting's names, default and range. */
public enum Setting {
    SORT_MB("a whole number of MiB from 1 to 1048576", "sortmb", "mapreduce.task.io.sort.mb", "io.sort.mb"),
    SPILL_PERCENT(
            "a fraction above 0 and at most 1",
            "spillper",
            "mapreduce.map.sort.spill.percent",
            "io.sort.spill.percent"),
    SORT_FACTOR("a whole number from 2 to 1024", "io.sort.factor", "mapreduce.task.io.sort.factor"),
    COMBINE_MIN_SPILLS("a whole number of at least 0", "ringsort.combine.minspills", "mapreduce.map.combine.minspills"),
    COMPRESS("none or lz4", "ringsort.compress", "mapreduce.map.output.compress"),
    ENCRYPT("true or false", "ringsort.encrypt", "mapreduce.job.encrypted-intermediate-data"),
    THREADS("a whole number of at least 1", "ringsort.threads"),
    TEMP_DIRS(
            "writable directories with commas between them, whose names hold no comma and no outer space",
            "ringsort.tmpdir");

    public static final int MAX_SORT_MB = 1 << 20;
    public static final int MAX_SORT_FACTOR = 1024;

    private final String range;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> names;

    Setting(String range, String... names) {
        this.range = range;
        this.names = List.of(names);
    }

    public static Optional<Setting> named(String name) {
        return Arrays.stream(values()).filter(each -> each.names.contains(name)).findFirst();
    }

    public String property() {
        return names.get(0);
    }

    /** Returns {@link #property}, then Hadoop's names. */
    public List<String> names() {
        return names;
    }

    String defaultValue() {
        return switch (this) {
            case SORT_MB -> "100";
            case SPILL_PERCENT -> "0.8";
            case SORT_FACTOR -> "64";
            case COMBINE_MIN_SPILLS -> "3";
            case COMPRESS -> "none";
            case ENCRYPT -> "false";
            case THREADS -> Integer.toString(Runtime.getRuntime().availableProcessors());
            case TEMP_DIRS -> System.getProperty("java.io.tmpdir");
        };
    }

    /** Checks a value that was given under {@code name}, and returns the one spelling that all equal values share. */
    public String parse(String name, String value) {
        String word = value.strip().toLowerCase(Locale.ROOT);
        try {
            return switch (this) {
                case SORT_MB -> wholeNumber(word, 1, MAX_SORT_MB);
                case SPILL_PERCENT -> fraction(word);
                case SORT_FACTOR -> wholeNumber(word, 2, MAX_SORT_FACTOR);
                case COMBINE_MIN_SPILLS -> wholeNumber(word, 0, Integer.MAX_VALUE);
                case COMPRESS ->
                    require(
                            List.of("none", "false", "lz4", "true").contains(word),
                            word.equals("lz4") || word.equals("true") ? "lz4" : "none");
                case ENCRYPT -> require(word.equals("true") || word.equals("false"), word);
                case THREADS -> wholeNumber(word, 1, Integer.MAX_VALUE);
                case TEMP_DIRS -> directories(value);
            };
        } catch (IllegalArgumentException e) {
            throw refuse(name, value);
        }
    }

    public SettingException refuse(String name, String value) {
        String hint = "";
        if (this == SPILL_PERCENT && value.matches("([2-9]|[1-9][0-9]|100)%?")) {
            BigDecimal fraction = new BigDecimal(value.replace("%", "")).movePointLeft(2);
            hint = "; did you mean " + fraction.stripTrailingZeros() + "?";
        }
        return new SettingException(name + "=" + value + " is refused: it must be " + range + hint, null);
    }

    private static String wholeNumber(String word, int min, int max) {
        int number = Integer.parseInt(word);
        return require(number >= min && number <= max, Integer.toString(number));
    }

    private static String fraction(String word) {
        double number = Double.parseDouble(word);
        return require(number > 0 && number <= 1, Double.toString(number));
    }

    private static String directories(String list) {
        String[] names = list.split(",", -1);
        for (int i = 0; i < names.length; i++) {
            names[i] = require(!names[i].isBlank(), Path.of(names[i].strip()).toString());
        }
        return String.join(",", names);
    }

    private static String require(boolean valid, String value) {
        if (!valid) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}

package io.ringsort.mapreduce.internal.plan;

import io.ringsort.buffer.SettingException;
import io.ringsort.mapreduce.JobContext;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Hadoop's properties that a job falls back on where its code sets nothing. */
public enum JobProperty {
    MIN_SPLIT_BYTES(0, Long.MAX_VALUE, "mapreduce.input.fileinputformat.split.minsize", "mapred.min.split.size"),
    MAX_SPLIT_BYTES(1, Long.MAX_VALUE, "mapreduce.input.fileinputformat.split.maxsize", "mapred.max.split.size"),
    RECURSIVE("mapreduce.input.fileinputformat.input.dir.recursive", "mapred.input.dir.recursive"),
    RECORD_DELIMITER("textinputformat.record.delimiter"),
    MAX_LINE_LENGTH(
            1,
            Integer.MAX_VALUE,
            "mapreduce.input.linerecordreader.line.maxlength",
            "mapred.linerecordreader.maxlength"),
    REDUCERS(1, Shuffle.MAX_REDUCERS, "mapreduce.job.reduces", "mapred.reduce.tasks"),
    OUTPUT_SEPARATOR("mapreduce.output.textoutputformat.separator", "mapred.textoutputformat.separator");

    private final long min;
    private final long max;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> names;

    JobProperty(String... names) {
        this(0, 0, names);
    }

    JobProperty(long min, long max, String... names) {
        this.min = min;
        this.max = max;
        this.names = List.of(names);
    }

    private record Setting(String name, String value) {
        RuntimeException refused(String reason) {
            return new SettingException(name + "=" + value + " " + reason, null);
        }
    }

    public String text(JobContext job, String fallback) {
        Setting setting = find(job);
        return setting == null ? fallback : setting.value();
    }

    public long number(JobContext job, long fallback) {
        Setting setting = find(job);
        if (setting == null) {
            return fallback;
        }
        String range = "is not a whole number from " + min + " to " + max;
        try {
            long number = Long.parseLong(setting.value().strip());
            if (number < min || number > max) {
                throw setting.refused(range);
            }
            return number;
        } catch (NumberFormatException e) {
            throw setting.refused(range);
        }
    }

    public boolean flag(JobContext job) {
        Setting setting = find(job);
        if (setting == null) {
            return false;
        }
        return switch (setting.value().strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw setting.refused("is neither true nor false");
        };
    }

    public boolean isNamed(String name) {
        return names.contains(name);
    }

    private @Nullable Setting find(JobContext job) {
        Setting found = null;
        for (String name : names) {
            String value = job.property(name).orElse(null);
            if (value != null) {
                if (found != null && !found.value().equals(value)) {
                    throw found.refused("contradicts " + name + "=" + value + ", another name of the same setting");
                }
                found = new Setting(name, value);
            }
        }
        return found;
    }
}

package io.ringsort.mapreduce.internal.plan;

import io.ringsort.buffer.internal.config.Property;
import io.ringsort.mapreduce.JobContext;

/** Hadoop's properties that a job falls back on where its code sets nothing. */
public enum JobProperty {
    MIN_SPLIT_BYTES(Property.wholeNumber(
            0, Long.MAX_VALUE, "mapreduce.input.fileinputformat.split.minsize", "mapred.min.split.size")),
    MAX_SPLIT_BYTES(Property.wholeNumber(
            1, Long.MAX_VALUE, "mapreduce.input.fileinputformat.split.maxsize", "mapred.max.split.size")),
    RECURSIVE(Property.flag("mapreduce.input.fileinputformat.input.dir.recursive", "mapred.input.dir.recursive")),
    RECORD_DELIMITER(Property.text("textinputformat.record.delimiter")),
    MAX_LINE_LENGTH(Property.wholeNumber(
            1,
            Integer.MAX_VALUE,
            "mapreduce.input.linerecordreader.line.maxlength",
            "mapred.linerecordreader.maxlength")),
    REDUCERS(Property.wholeNumber(1, JobProperty.MAX_REDUCERS, "mapreduce.job.reduces", "mapred.reduce.tasks")),
    OUTPUT_SEPARATOR(Property.text("mapreduce.output.textoutputformat.separator", "mapred.textoutputformat.separator"));

    static final int MAX_REDUCERS = 1 << 20;

    @SuppressWarnings("ImmutableEnumChecker") // its list of names is immutable
    private final Property definition;

    JobProperty(Property definition) {
        this.definition = definition;
    }

    public String text(JobContext job, String fallback) {
        Property.Given given = definition.find(name -> job.property(name).orElse(null));
        return given == null ? fallback : given.text();
    }

    public long number(JobContext job, long fallback) {
        return Long.parseLong(text(job, Long.toString(fallback)));
    }

    public boolean flag(JobContext job) {
        return Boolean.parseBoolean(text(job, "false"));
    }

    public boolean isNamed(String name) {
        return definition.names().contains(name);
    }
}

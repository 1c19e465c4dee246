package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.ExitCode;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.FixedLengthInput;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.Reducer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A job that does nothing but sort, in a total order across its part files. */
@Command(
        name = "terasort",
        description = "Sort 100-byte records by their first 10 bytes. The part files, in order, are the result.",
        footer = {"%nExample:", "  ringsort terasort --reducers 4 unsorted sorted"})
public final class TeraSort extends JobCommand {
    @Mixin
    private final JobArguments arguments = new JobArguments();

    @Override
    public Integer call() {
        Job.Reduced<Text, Text> sorted = Job.reading(FixedLengthInput.of(TeraFormat.RECORD_BYTES, arguments.input()))
                .map(Codecs.TEXT, Codecs.TEXT, Cutting::new)
                .totalOrder()
                .reduce(Reducer.identity());
        run(arguments
                .withReducers(sorted)
                .writing(new TeraFormat(arguments.output()))
                .named("terasort"));
        return ExitCode.OK;
    }

    /** A class, so that each task has two views of its own to reuse. */
    private static final class Cutting implements Mapper<Long, Text, Text, Text> {
        private final Text key = new Text();
        private final Text value = new Text();

        @Override
        public void map(Long offset, Text record, MapContext<Text, Text> out) {
            out.emit(TeraFormat.keyOf(record, key), TeraFormat.valueOf(record, value));
        }
    }
}

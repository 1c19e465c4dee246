package io.ringsort.cli.jobs;

import io.ringsort.buffer.SortSettings;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.stream.Program;
import io.ringsort.cli.stream.StreamMapper;
import io.ringsort.cli.stream.StreamProperties;
import io.ringsort.cli.stream.StreamReducer;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import io.ringsort.mapreduce.internal.local.JobMemory;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a job whose steps are programs in any language. */
@Command(
        name = "stream",
        description =
                "Run a job whose steps are shell commands. Each reads lines and writes lines, in which the key ends at the first tab unless a property says otherwise. With --reducers 0 the mapper's lines are the output.",
        footer = {
            "%nHadoop Streaming's properties, set by -D, in which STEP is map or reduce:",
            "  stream.STEP.input.field.separator    stream.map.input.ignoreKey",
            "  stream.STEP.output.field.separator   stream.num.STEP.output.key.fields",
            "  mapreduce.partition.keycomparator.options, such as '-k2,2nr -k1,1'",
            "  mapreduce.partition.keypartitioner.options, such as -k1,1",
            "  mapreduce.map.output.key.field.separator, for the fields of those two",
            "  mapreduce.output.fileoutputformat.compress, and its .codec",
            "%nExample:",
            "  ringsort stream --mapper 'cut -f2' --reducer 'uniq -c' visits counts"
        })
public final class StreamCommand extends JobCommand {
    @Option(names = "--mapper", required = true, paramLabel = "CMD", description = "Reads the lines of one split.")
    private String mapper = "";

    @Option(names = "--combiner", paramLabel = "CMD", description = "Reads the lines of one mapper, sorted by key.")
    private @Nullable String combiner;

    @Option(names = "--reducer", paramLabel = "CMD", description = "Reads the lines of one part file, sorted by key.")
    private @Nullable String reducer;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Fail if a command neither reads nor writes for so long: by default 600, and 0 for never.")
    private int timeout = 600;

    @Mixin
    private final JobArguments arguments = new JobArguments();

    @Override
    public Integer call() {
        if (timeout < 0) {
            throw new CommandException("--timeout must not be negative");
        }
        StreamProperties properties = new StreamProperties(System.getProperties());
        boolean mapOnly = arguments.reducerCount() == 0;
        if (mapOnly && (combiner != null || reducer != null)) {
            throw new CommandException("a job with 0 reducers runs no combiner and no reducer");
        }
        Program mapping = program("mapper", mapper);
        Program combining = combiner == null ? null : program("combiner", combiner);
        SortSettings settings = combiner == null
                ? SortSettings.defaults()
                : JobMemory.fitWithTaskSort(StreamMapper.COMBINER_SORT_MB, System.getProperties());
        Job.Mapped<Text, Text> mapped = Job.reading(TextInput.of(arguments.input()))
                .map(Codecs.TEXT, Codecs.TEXT, () -> new StreamMapper(mapping, combining, properties, settings));
        TextOutput plain = TextOutput.to(arguments.output()).verbatim();
        String suffix = properties.outputSuffix();
        TextOutput output = suffix == null ? plain : plain.compressed(suffix);
        Job job = mapOnly ? mapped.writing(output) : reduced(mapped, properties).writing(output);
        run(job.settings(settings).named("stream"));
        return ExitCode.OK;
    }

    private Job.Reduced<Text, Text> reduced(Job.Mapped<Text, Text> mapped, StreamProperties properties) {
        RawComparator order = properties.order();
        Partitioner<Text, Text> partitioner = properties.partitioner();
        Job.Mapped<Text, Text> sorted = order == null ? mapped : mapped.rawSortComparator(order);
        Job.Mapped<Text, Text> shuffled = partitioner == null ? sorted : sorted.partitioner(partitioner);
        Program reducing = reducer == null ? null : program("reducer", reducer);
        Supplier<Reducer<Text, Text, Text, Text>> reducers =
                reducing == null ? Reducer::identity : () -> new StreamReducer(reducing, properties);
        return arguments.withReducers(shuffled.reduce(reducers));
    }

    private Program program(String role, String command) {
        Map<String, String> passed = new HashMap<>(givenProperties());
        passed.put("mapreduce.job.reduces", String.valueOf(arguments.reducerCount()));
        passed.put("mapred.reduce.tasks", String.valueOf(arguments.reducerCount()));
        return new Program(role, command, passed, Duration.ofSeconds(timeout), this::passOn);
    }
}

package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.cli.stream.Program;
import io.ringsort.cli.stream.StreamMapper;
import io.ringsort.cli.stream.StreamReducer;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a job whose steps are programs in any language. */
@Command(
        name = "stream",
        description =
                "Run a job whose steps are shell commands. Each reads lines and writes lines, in which the key ends at the first tab. With --reducers 0 the mapper's lines are the output.",
        footer = {"%nExample:", "  ringsort stream --mapper 'cut -f2' --reducer 'uniq -c' visits counts"})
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
        if (arguments.isMapOnly() && (combiner != null || reducer != null)) {
            throw new CommandException("--reducers 0 runs no combiner and no reducer");
        }
        Program mapping = program("mapper", mapper);
        Program combining = combiner == null ? null : program("combiner", combiner);
        Program reducing = reducer == null ? null : program("reducer", reducer);
        Job.Mapped<Text, Text> mapped = Job.reading(TextInput.of(arguments.input()))
                .map(Codecs.TEXT, Codecs.TEXT, () -> new StreamMapper(mapping, combining));
        Supplier<Reducer<Text, Text, Text, Text>> reducers =
                reducing == null ? Reducer::identity : () -> new StreamReducer(reducing);
        TextOutput output = TextOutput.to(arguments.output()).verbatim();
        Job job = arguments.isMapOnly()
                ? mapped.writing(output)
                : arguments.withReducers(mapped.reduce(reducers)).writing(output);
        run(job.named("stream"));
        return ExitCode.OK;
    }

    private Program program(String role, String command) {
        return new Program(role, command, Duration.ofSeconds(timeout), this::passOn);
    }
}

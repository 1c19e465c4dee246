package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.ExitCode;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Counts words, into the same part files as Hadoop's WordCount example. */
@Command(
        name = "wordcount",
        description = "Count how often each word occurs. Words end at spaces, tabs, line ends and form feeds.",
        footer = {"%nExample:", "  ringsort wordcount --reducers 4 books counts"})
public final class WordCount extends JobCommand {
    @Mixin
    private final JobArguments arguments = new JobArguments();

    @Override
    public Integer call() {
        Job.Reduced<Text, Long> counts = Job.reading(TextInput.of(arguments.input()))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> line.forEachToken(word -> out.emit(word, 1L)))
                .combine(Long::sum)
                .reduce(Reducer.folding(Long::sum));
        run(arguments
                .withReducers(counts)
                .writing(TextOutput.to(arguments.output()))
                .named("wordcount"));
        return ExitCode.OK;
    }
}

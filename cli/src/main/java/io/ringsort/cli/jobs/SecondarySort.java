package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.ExitCode;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import io.ringsort.mapreduce.Values;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lets the shuffle sort each group's values, by putting them in the key and grouping on a part of it. */
@Command(
        name = "secondarysort",
        description = "Rank each name's scores, highest first. It reads lines of a name and a whole number, and"
                + " writes the name, the rank and the number.",
        footer = {"%nExample:", "  ringsort secondarysort scores.txt ranked"})
public final class SecondarySort extends JobCommand {
    private record Score(Text name, long points) {}

    @Mixin
    private final JobArguments arguments = new JobArguments();

    @Override
    public Integer call() {
        Job.Reduced<Text, String> ranked = Job.reading(TextInput.of(arguments.input()))
                .map(Codecs.ofRecord(Score.class, "name", "-points"), Codecs.VLONG, SecondarySort::parse)
                .partitioner(Partitioner.byHashOf(Codecs.TEXT, Score::name))
                .rawGroupingComparator(RawComparators.TEXT)
                .reduce(SecondarySort::rank);
        run(arguments
                .withReducers(ranked)
                .writing(TextOutput.to(arguments.output()))
                .named("secondarysort"));
        return ExitCode.OK;
    }

    private static void parse(Long offset, Text line, MapContext<Score, Long> out) {
        List<Text> columns = Columns.ofNameAndNumber(line);
        if (columns.size() == 2) {
            long points = Columns.wholeNumber(columns.get(1));
            out.emit(new Score(columns.get(0), points), points);
        } else if (!columns.isEmpty()) {
            throw new IllegalArgumentException("expected a name and a number with spaces or tabs between, but found "
                    + columns.size() + " columns; a name with a space needs quotes, or a tab after it");
        }
    }

    private static void rank(Score best, Values<Score, Long> scores, Context<Text, String> out) {
        long rank = 0;
        for (long points : scores) {
            rank++;
            out.emit(best.name(), rank + "\t" + points);
        }
    }
}

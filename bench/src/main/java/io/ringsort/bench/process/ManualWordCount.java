package io.ringsort.bench.process;

import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.List;

/** The word count of {@code docs/jobs.md}, as it is written there. */
public final class ManualWordCount implements JobDefinition {
    @Override
    public List<Job> jobs(List<String> args) {
        return List.of(Job.reading(TextInput.of(args.get(0)))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> line.forEachToken(word -> out.emit(word, 1L)))
                .combine(Long::sum)
                .reduce(Reducer.folding(Long::sum))
                .writing(TextOutput.to(args.get(1))));
    }

    public static void main(String[] args) {
        LocalRunner.run(new ManualWordCount(), args);
    }
}

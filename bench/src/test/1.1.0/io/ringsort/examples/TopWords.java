package io.ringsort.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.List;

public class TopWords implements JobDefinition {
    @Override
    public List<Job> jobs(List<String> args) {
        Job count = Job.reading(TextInput.of(args.get(0)))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> line.forEachToken(word -> out.emit(word, 1L)))
                .combine(Long::sum)
                .reduce(Reducer.folding(Long::sum))
                .writing(TextOutput.to(args.get(1)));
        Job rank = Job.reading(TextInput.of(args.get(1)).asKeyValues("\t"))
                .map(Codecs.LONG.reversed(), Codecs.TEXT, (word, n, out) -> out.emit(Long.valueOf(n.toString()), word))
                .totalOrder()
                .reduce(Reducer.identity())
                .reducers(4)
                .writing(TextOutput.to(args.get(2)));
        return List.of(count.named("count"), rank.named("rank"));
    }
}

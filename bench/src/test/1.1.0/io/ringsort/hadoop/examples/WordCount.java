package io.ringsort.hadoop.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.hadoop.YarnRunner;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

public final class WordCount implements JobDefinition {
    @Override
    public List<Job> jobs(List<String> arguments) {
        return List.of(Job.reading(TextInput.of(arguments.get(0)))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> line.forEachToken(word -> out.emit(word, 1L)))
                .combine(Long::sum)
                .reduce(Reducer.folding(Long::sum))
                .reducers(2)
                .writing(TextOutput.to(arguments.get(1))));
    }

    /** Counts on a cluster, and returns how many different words there are. */
    public static long distinctWords(Configuration cluster, String books, String counts) {
        List<JobResult> results = YarnRunner.run(cluster, WordCount.class, books, counts);
        long words = results.get(0).counters().get(StandardCounter.REDUCE_OUTPUT_RECORDS);
        return words;
    }
}

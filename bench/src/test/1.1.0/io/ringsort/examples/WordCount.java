package io.ringsort.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;

public class WordCount {
    public static void main(String[] args) {
        Job job = Job.reading(TextInput.of(args[0]))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> line.forEachToken(word -> out.emit(word, 1L)))
                .combine(Long::sum)
                .reduce(Reducer.folding(Long::sum))
                .writing(TextOutput.to(args[1]));
        LocalRunner.run(job);
    }
}

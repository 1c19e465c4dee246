package io.ringsort.bench.buffer;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** A user's own combiner in the old API, which no collector can know to be a fold. */
public final class SumCombiner extends MapReduceBase implements Reducer<Text, IntWritable, Text, IntWritable> {
    private final IntWritable total = new IntWritable();

    @Override
    public void reduce(
            Text word, Iterator<IntWritable> counts, OutputCollector<Text, IntWritable> out, Reporter reporter)
            throws IOException {
        int sum = 0;
        while (counts.hasNext()) {
            sum += counts.next().get();
        }
        total.set(sum);
        out.collect(word, total);
    }
}

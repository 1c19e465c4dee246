package io.ringsort.bench.process;

import io.ringsort.codec.Codec;
import io.ringsort.hadoop.HadoopInput;
import io.ringsort.hadoop.HadoopOutput;
import io.ringsort.hadoop.WritableCodec;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** What Hadoop's example {@code Sort} does, with the same formats. It takes the reducers, an input and an output. */
public final class SequenceFileSort {
    private SequenceFileSort() {}

    public static void main(String[] args) {
        Configuration conf = new Configuration();
        conf.set("mapreduce.job.output.key.class", BytesWritable.class.getName());
        conf.set("mapreduce.job.output.value.class", BytesWritable.class.getName());
        Codec<BytesWritable> bytes = WritableCodec.of(BytesWritable.class);
        LocalRunner.run(Job.reading(
                        HadoopInput.of(new SequenceFileInputFormat<BytesWritable, BytesWritable>(), conf, args[1]))
                .map(bytes, bytes, (key, value, out) -> out.emit(key, value))
                .reduce(Reducer.identity())
                .reducers(Integer.parseInt(args[0]))
                .writing(HadoopOutput.to(new SequenceFileOutputFormat<BytesWritable, BytesWritable>(), conf, args[2])));
    }
}

package io.ringsort.hadoop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.SecondarySort;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.VersionInfo;

/** Ordinary Hadoop jobs, which know nothing of Ringsort. */
final class HadoopJobs {
    private static final Configuration DEFAULTS = new JobConf();

    private HadoopJobs() {}

    /** Returns a copy of Hadoop's defaults, which are slow to parse. */
    static Configuration defaults() {
        DEFAULTS.size(); // parses them, the first time
        return new Configuration(DEFAULTS);
    }

    /** Returns the settings for Hadoop's local runner to keep all its files under {@code scratch}. */
    static Configuration local(Path scratch) {
        Configuration conf = defaults();
        conf.set("hadoop.tmp.dir", scratch.resolve("hadoop").toString());
        conf.set(
                "mapreduce.jobtracker.staging.root.dir",
                scratch.resolve("staging").toString());
        conf.setInt("mapreduce.client.completion.pollinterval", 20);
        conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
        conf.setInt("mapreduce.local.map.tasks.maximum", 2);
        return conf;
    }

    /** Returns LZ4, or a codec that this Hadoop can run without its native library. */
    static Class<?> codec() {
        return VersionInfo.getVersion().matches("2\\..*|3\\.3\\.0") ? DefaultCodec.class : Lz4Codec.class;
    }

    static Job wordCount(Configuration conf) throws IOException {
        Job job = Job.getInstance(conf, "word count");
        job.setMapperClass(WordCount.TokenizerMapper.class);
        job.setCombinerClass(WordCount.IntSumReducer.class);
        job.setReducerClass(WordCount.IntSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        return job;
    }

    /** Reads lines of two integers. */
    static Job secondarySort(Configuration conf) throws IOException {
        Job job = Job.getInstance(conf, "secondary sort");
        job.setMapperClass(SecondarySort.MapClass.class);
        job.setReducerClass(SecondarySort.Reduce.class);
        job.setPartitionerClass(SecondarySort.FirstPartitioner.class);
        job.setGroupingComparatorClass(SecondarySort.FirstGroupingComparator.class);
        job.setMapOutputKeyClass(SecondarySort.IntPair.class);
        job.setMapOutputValueClass(IntWritable.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        return job;
    }

    /** Joins the lines {@code id,text} of a file named {@code customers} to those of the other files. */
    static Job join(Configuration conf) throws IOException {
        Job job = Job.getInstance(conf, "join");
        job.setMapperClass(TagByFile.class);
        job.setReducerClass(Pair.class);
        job.setOutputKeyClass(LongWritable.class);
        job.setOutputValueClass(Text.class);
        return job;
    }

    static Job oldApiWordCount(Configuration conf) throws IOException {
        JobConf job = new JobConf(conf);
        job.setMapperClass(TokenCountMapper.class);
        job.setCombinerClass(LongSumReducer.class);
        job.setReducerClass(LongSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(LongWritable.class);
        return Job.getInstance(job, "old API");
    }

    /** Sorts lines of a name and a number. */
    static Job keyFields(Configuration conf) throws IOException {
        JobConf job = new JobConf(conf);
        job.setInputFormat(KeyValueTextInputFormat.class);
        job.setMapperClass(IdentityMapper.class);
        job.setReducerClass(IdentityReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setKeyFieldComparatorOptions("-k2,2nr -k1,1");
        job.set("mapreduce.map.output.key.field.separator", " ");
        return Job.getInstance(job, "key fields");
    }

    /** Copies its input, with counters of its own in the group {@code own}. */
    static Job counting(Configuration conf, int inMapper, int inReducer) throws IOException {
        Job job = Job.getInstance(conf, "counting");
        job.getConfiguration().setInt("map.counters", inMapper);
        job.getConfiguration().setInt("reduce.counters", inReducer);
        job.setMapperClass(CountingMapper.class);
        job.setReducerClass(CountingReducer.class);
        return job;
    }

    private static void count(TaskAttemptContext task, String side) {
        for (int i = task.getConfiguration().getInt(side + ".counters", 0); i > 0; i--) {
            task.getCounter("own", side + i).increment(1);
        }
    }

    static final class CountingMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void setup(Context context) {
            count(context, "map");
        }
    }

    static final class CountingReducer extends Reducer<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void setup(Context context) {
            count(context, "reduce");
        }
    }

    static final class TagByFile extends Mapper<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            String file = ((FileSplit) context.getInputSplit()).getPath().getName();
            String[] fields = line.toString().split(",");
            context.write(
                    new LongWritable(Long.parseLong(fields[0])),
                    new Text((file.equals("customers") ? "C" : "O") + fields[1]));
        }
    }

    static final class Pair extends Reducer<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void reduce(LongWritable id, Iterable<Text> tagged, Context context)
                throws IOException, InterruptedException {
            List<String> rows = new ArrayList<>();
            tagged.forEach(row -> rows.add(row.toString()));
            rows.sort(null);
            for (String customer : rows) {
                for (String order : rows) {
                    if (customer.startsWith("C") && order.startsWith("O")) {
                        context.write(id, new Text(customer + "," + order));
                    }
                }
            }
        }
    }
}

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
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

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

package io.ringsort.hadoop;

import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.Random;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MarkableIterator;
import org.apache.hadoop.mapreduce.ReduceContext;

/** Combiners of {@code LongWritable} values, in both of Hadoop's APIs. */
final class Combiners {
    private Combiners() {}

    static JobConf set(JobConf job, Class<?> combiner) {
        boolean oldApi = Reducer.class.isAssignableFrom(combiner);
        job.set(oldApi ? "mapred.combiner.class" : MRJobConfig.COMBINE_CLASS_ATTR, combiner.getName());
        return job;
    }

    abstract static class Old<K> extends MapReduceBase implements Reducer<K, LongWritable, K, LongWritable> {}

    abstract static class New<K> extends org.apache.hadoop.mapreduce.Reducer<K, LongWritable, K, LongWritable> {}

    static class OldSum<K> extends Old<K> {
        @Override
        public void reduce(
                K key, Iterator<LongWritable> values, OutputCollector<K, LongWritable> out, Reporter reporter)
                throws IOException {
            long sum = 0;
            while (values.hasNext()) {
                sum += values.next().get();
            }
            out.collect(key, new LongWritable(sum));
        }
    }

    static final class NewSum<K> extends New<K> {
        @Override
        protected void reduce(K key, Iterable<LongWritable> values, Context context)
                throws IOException, InterruptedException {
            long sum = 0;
            for (LongWritable value : values) {
                sum += value.get();
            }
            context.write(key, new LongWritable(sum));
        }
    }

    /** Relies on Hadoop to restore its key object with each value. */
    static final class NewMarksItsKey extends New<Text> {
        @Override
        protected void reduce(Text key, Iterable<LongWritable> values, Context context)
                throws IOException, InterruptedException {
            for (LongWritable value : values) {
                key.append(new byte[] {0}, 0, 1);
                context.write(key, new LongWritable(Long.signum(value.get() + 1)));
            }
        }
    }

    /** Reads each group twice, through Hadoop's mark and reset. */
    static final class NewSumOnSecondReading<K> extends New<K> {
        @Override
        protected void reduce(K key, Iterable<LongWritable> values, Context context)
                throws IOException, InterruptedException {
            MarkableIterator<LongWritable> twice = new MarkableIterator<>(values.iterator());
            twice.mark();
            while (twice.hasNext()) {
                twice.next();
            }
            twice.reset();
            long sum = 0;
            while (twice.hasNext()) {
                sum += twice.next().get();
            }
            context.write(key, new LongWritable(sum));
        }
    }

    /** Moves through its input in every way that its context offers, by a seed, and emits what each step showed. */
    static final class NewWanders extends New<Text> {
        private final Random random = new Random(1);

        @Override
        public void run(Context context) throws IOException, InterruptedException {
            int untilMarks = context.getConfiguration().getInt("steps.before.marks", 0);
            while (random.nextBoolean() ? context.nextKey() : context.nextKeyValue()) {
                MarkableIterator<LongWritable> values =
                        new MarkableIterator<>(context.getValues().iterator());
                long seen = skip(values, random.nextInt(3));
                if (--untilMarks < 0) {
                    values.mark();
                    skip(values, random.nextInt(4));
                    values.reset();
                    seen += skip(values, 5);
                    ((ReduceContext.ValueIterator<?>) context.getValues().iterator()).resetBackupStore();
                }
                context.write(context.getCurrentKey(), new LongWritable(seen));
                context.write(context.getCurrentKey(), context.getCurrentValue());
            }
        }

        private static long skip(Iterator<LongWritable> values, int count) {
            long sum = 0;
            for (int i = 0; i < count && values.hasNext(); i++) {
                sum += values.next().get();
            }
            return sum;
        }
    }

    /** Pulls one value of each group and leaves the rest. */
    static final class OldOnePerKey<K> extends Old<K> {
        @Override
        public void reduce(
                K key, Iterator<LongWritable> values, OutputCollector<K, LongWritable> out, Reporter reporter)
                throws IOException {
            values.next();
            out.collect(key, new LongWritable(1));
        }
    }

    static final class OldEmitsNothing<K> extends Old<K> {
        @Override
        public void reduce(
                K key, Iterator<LongWritable> values, OutputCollector<K, LongWritable> out, Reporter report) {}
    }

    /** Emits more than it was given. */
    static final class OldDoubles<K> extends Old<K> {
        @Override
        public void reduce(
                K key, Iterator<LongWritable> values, OutputCollector<K, LongWritable> out, Reporter reporter)
                throws IOException {
            while (values.hasNext()) {
                values.next();
                out.collect(key, new LongWritable(1));
                out.collect(key, new LongWritable(2));
            }
        }
    }

    static final class OldLowerCases extends OldSum<Text> {
        @Override
        public void reduce(
                Text key, Iterator<LongWritable> values, OutputCollector<Text, LongWritable> out, Reporter reporter)
                throws IOException {
            super.reduce(new Text(key.toString().toLowerCase(Locale.ROOT)), values, out, reporter);
        }
    }

    /** Shows in its output that it was configured, is new for each partition, and may emit as it closes. */
    static final class OldCountsGroupsUntilClosed extends Old<Text> {
        private long groups = Long.MIN_VALUE;
        private OutputCollector<Text, LongWritable> output;

        @Override
        public void configure(JobConf job) {
            groups = 0;
        }

        @Override
        public void reduce(
                Text key, Iterator<LongWritable> values, OutputCollector<Text, LongWritable> out, Reporter reporter) {
            output = out;
            groups++;
        }

        @Override
        public void close() throws IOException {
            output.collect(new Text("groups"), new LongWritable(groups));
        }
    }
}

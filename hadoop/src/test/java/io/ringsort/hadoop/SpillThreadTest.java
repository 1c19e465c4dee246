package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.hadoop.UserKeys.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the stock buffer runs on its one spill thread may share state, wherever it keeps it: here, in the enclosing class. */
class SpillThreadTest {
    private static final int RECORDS = 120_000;
    private static final AtomicInteger INSIDE = new AtomicInteger();
    private static volatile boolean overlapped;

    @TempDir
    Path directory;

    private static void enter() {
        if (INSIDE.incrementAndGet() > 1) {
            overlapped = true;
        }
    }

    public static final class Order extends UserKeys.RawEventOrder {
        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            enter();
            int order = super.compare(left, leftAt, leftLength, right, rightAt, rightLength);
            INSIDE.decrementAndGet();
            return order;
        }
    }

    public static final class Sum extends Reducer<Event, LongWritable, Event, LongWritable> {
        @Override
        protected void reduce(Event key, Iterable<LongWritable> values, Context out)
                throws IOException, InterruptedException {
            long sum = 0;
            for (LongWritable value : values) {
                enter();
                sum += value.get();
                INSIDE.decrementAndGet();
            }
            out.write(key, new LongWritable(sum));
        }
    }

    @BeforeEach
    void forget() {
        overlapped = false;
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "true, true"})
    void comparatorAndCombinerRunOneCallAtATimeUnlessSaidToBeThreadSafe(boolean combines, boolean threadSafe)
            throws Exception {
        JobConf job = MapAttempt.job(Event.class, LongWritable.class);
        job.setInt(MRJobConfig.IO_SORT_MB, 2);
        job.setInt(MRJobConfig.IO_SORT_FACTOR, 3);
        job.setInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 2);
        job.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.3f);
        job.setInt("ringsort.threads", 6);
        job.setBoolean("ringsort.threadsafe", threadSafe);
        job.setOutputKeyComparatorClass(Order.class);
        if (combines) {
            job.setClass(MRJobConfig.COMBINE_CLASS_ATTR, Sum.class, Reducer.class);
        }
        MapAttempt stock = new MapAttempt(job, directory.resolve("stock"));
        MapAttempt ours = new MapAttempt(job, directory.resolve("ours"));

        fill(stock.stock(), new Event());
        fill(ours.ringsort(), new Event());

        assertThat(ours.output().equals(stock.output()))
                .as("the stock buffer's records")
                .isTrue();
        assertThat(overlapped && !threadSafe).isFalse();
        long written = ours.output().stream().mapToLong(List::size).sum();
        assertThat(ours.counter(TaskCounter.COMBINE_INPUT_RECORDS) - ours.counter(TaskCounter.COMBINE_OUTPUT_RECORDS))
                .isEqualTo(RECORDS - written);
    }

    /** Its one comparator has no field of its own, but inherits those that Hadoop deserializes into. */
    public static final class Registered extends Event {
        static {
            WritableComparator.define(Registered.class, new WritableComparator(Registered.class, true) {});
        }
    }

    @Test
    void threadSafeCombinersDoNotShareTheObjectsOfARegisteredComparator() throws Exception {
        JobConf job = MapAttempt.job(Registered.class, LongWritable.class);
        job.setInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 2);
        job.setFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.3f);
        job.setInt("ringsort.threads", 4);
        job.setBoolean("ringsort.threadsafe", true);
        job.setClass(MRJobConfig.COMBINE_CLASS_ATTR, Sum.class, Reducer.class);
        MapAttempt stock = new MapAttempt(job, directory.resolve("stock"));
        MapAttempt ours = new MapAttempt(job, directory.resolve("ours"));

        fill(stock.stock(), new Registered());
        fill(ours.ringsort(), new Registered());

        assertThat(ours.output().equals(stock.output()))
                .as("the stock buffer's records")
                .isTrue();
    }

    private static void fill(MapOutputCollector<Event, LongWritable> collector, Event key) throws Exception {
        Random random = new Random(1);
        for (int i = 0; i < RECORDS; i++) {
            key.set(random.nextInt(400), random.nextInt(400));
            collector.collect(key, new LongWritable(1), key.group % 3);
        }
        collector.flush();
        collector.close();
    }
}

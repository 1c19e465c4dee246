package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.hadoop.MapAttempt.Row;
import io.ringsort.hadoop.UserKeys.Event;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' code and the disk misbehave. The task fails with the first cause, or its output is whole; nothing is left. */
@ExtendWith(LeakCheck.class)
class CollectorFaultsTest {
    private static final int RECORDS = 100_000;

    @TempDir
    Path directory;

    private final JobConf job = MapAttempt.job(TrappedKey.class, LongWritable.class);
    private MapAttempt attempt;
    private RingsortCollector<TrappedKey, LongWritable> collector;
    private int attempts;

    /** Places in users' code. */
    enum Place {
        WRITE,
        READ,
        COMPARE,
        CONFIGURE_COMBINER,
        COMBINE,
        CLOSE_COMBINER,
        COMPRESS
    }

    /** Springs at one visit to one place. */
    private static final class Trap {
        static volatile Trap current = new Trap(null, 0, () -> {});

        final Place place;
        final long visit;
        final Runnable action;
        final AtomicLong visits = new AtomicLong();

        Trap(Place place, long visit, Runnable action) {
            this.place = place;
            this.visit = visit;
            this.action = action;
        }

        static void at(Place place) {
            Trap trap = current;
            if (trap.place == place && trap.visits.incrementAndGet() == trap.visit) {
                trap.action.run();
            }
        }
    }

    public static final class TrappedKey extends Event {
        @Override
        public void write(DataOutput out) throws IOException {
            super.write(out);
            Trap.at(Place.WRITE);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            super.readFields(in);
            Trap.at(Place.READ);
        }

        @Override
        public int compareTo(Event other) {
            Trap.at(Place.COMPARE);
            return super.compareTo(other);
        }
    }

    static final class TrappedCombiner<K> extends Combiners.OldSum<K> {
        @Override
        public void configure(JobConf conf) {
            Trap.at(Place.CONFIGURE_COMBINER);
        }

        @Override
        public void reduce(
                K key, Iterator<LongWritable> values, OutputCollector<K, LongWritable> out, Reporter reporter)
                throws IOException {
            Trap.at(Place.COMBINE);
            super.reduce(key, values, out, reporter);
        }

        @Override
        public void close() {
            Trap.at(Place.CLOSE_COMBINER);
        }
    }

    static final class TrappedCodec extends DefaultCodec {
        @Override
        public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor) throws IOException {
            Trap.at(Place.COMPRESS);
            return super.createOutputStream(out, compressor);
        }
    }

    @AfterEach
    void disarm() {
        Trap.current = new Trap(null, 0, () -> {});
    }

    @ParameterizedTest
    @EnumSource
    void whatUsersCodeThrowsFailsTheTaskWithThatCause(Place place) throws Exception {
        Combiners.set(job, TrappedCombiner.class).setMapOutputCompressorClass(TrappedCodec.class);
        long visits = visitsInAWholeRun(place);
        // The number of visits varies a little with where the spills fall.
        for (long visit : new long[] {1, visits / 2 + 1, visits * 9 / 10}) {
            RuntimeException bug = new IllegalStateException("bug at visit " + visit);
            Trap.current = new Trap(place, visit, () -> {
                throw bug;
            });
            assertThat(rootCause(runAsAMapTask())).isSameAs(bug);
        }
    }

    @Test
    void anErrorInTheBackgroundFailsTheTaskToo() throws Exception {
        Combiners.set(job, TrappedCombiner.class);
        Error error = new OutOfMemoryError("in the second spill");
        Trap.current = new Trap(Place.CONFIGURE_COMBINER, 4, () -> {
            throw error;
        });
        assertThat(rootCause(runAsAMapTask())).isSameAs(error);
    }

    @ParameterizedTest
    @EnumSource
    void usersCodeThatCallsBackInIsRefused(Place place) throws Exception {
        Combiners.set(job, TrappedCombiner.class).setMapOutputCompressorClass(TrappedCodec.class);
        for (boolean flush : new boolean[] {false, true}) {
            Trap.current = new Trap(place, 2, () -> {
                try {
                    if (flush) {
                        collector.flush();
                    } else {
                        collector.collect(new TrappedKey(), new LongWritable(), 0);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            assertThat(rootCause(runAsAMapTask())).hasMessageContaining("from inside");
        }
    }

    @ParameterizedTest
    @EnumSource
    void usersCodeThatClosesTheCollectorFailsTheTask(Place place) throws Exception {
        Combiners.set(job, TrappedCombiner.class).setMapOutputCompressorClass(TrappedCodec.class);
        Trap.current = new Trap(place, 2, () -> {
            try {
                collector.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        assertThat(runAsAMapTask()).isNotNull();
    }

    @Test
    void aMapperMayCatchASerializersFailureAndGoOn() throws Exception {
        open();
        Trap.current = new Trap(Place.WRITE, 2, () -> {
            throw new IllegalStateException("unwritable");
        });
        collector.collect(key(1), new LongWritable(1), 0);
        assertThatThrownBy(() -> collector.collect(key(2), new LongWritable(2), 0))
                .hasMessage("unwritable");
        collector.collect(key(3), new LongWritable(3), 0);
        collector.flush();
        assertThat(values()).containsExactly(1L, 3L);
    }

    static final class CoinToss extends WritableComparator {
        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            return ThreadLocalRandom.current().nextInt(3) - 1;
        }
    }

    @Test
    void anInconsistentOrderLosesNoRecord() throws Exception {
        job.setOutputKeyComparatorClass(CoinToss.class);
        job.setInt(MRJobConfig.IO_SORT_FACTOR, 2);
        assertThat(runAsAMapTask()).isNull();
        assertThat(values().stream().sorted().toList())
                .isEqualTo(LongStream.range(0, RECORDS).boxed().toList());
    }

    static final class EmitsTheWrongClass extends Combiners.Old<Object> {
        @Override
        public void reduce(
                Object key, Iterator<LongWritable> values, OutputCollector<Object, LongWritable> out, Reporter reporter)
                throws IOException {
            out.collect(new Text(), values.next());
        }
    }

    @Test
    void aCombinerMustEmitTheMapOutputClasses() throws Exception {
        Combiners.set(job, EmitsTheWrongClass.class);
        assertThat(rootCause(runAsAMapTask()))
                .hasMessage("wrong key class: " + Text.class + " is not " + TrappedKey.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, RECORDS / 2, RECORDS})
    void localDirectoriesThatFailFailTheTask(int record) throws Exception {
        job.setInt("ringsort.threads", 1); // a spill under way would make the directory again
        Trap.current = new Trap(Place.WRITE, record, () -> {
            breakDisk("disk1");
            breakDisk("disk2");
        });
        open();
        assertThat(catchThrowable(this::mapAndFlush)).isInstanceOf(IOException.class);
        Throwable undeletable = catchThrowable(collector::close);
        if (undeletable != null) {
            assertThat(undeletable).isInstanceOf(IOException.class).hasMessageContaining("cannot delete");
        }
        assertThat(attempt.files())
                .allMatch(file -> file.getFileName().toString().startsWith("disk"));
        for (Path broken : attempt.files()) {
            Files.delete(broken);
        }
        collector.close(); // which tries again, and now finds nothing in its way
    }

    @Test
    void oneBadLocalDirectoryIsPassedOver() throws Exception {
        open();
        breakDisk("disk1");
        mapAndFlush();
        assertThat(values()).hasSize(RECORDS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"delete", "cut", "flip"})
    void aDamagedSpillIsNamed(String damage) throws Exception {
        job.setInt("ringsort.threads", 1); // no spill is still being written
        open();
        map();
        Path spill = attempt.files().get(0);
        try (RandomAccessFile file = new RandomAccessFile(spill.toFile(), "rw")) {
            long middle = file.length() / 2;
            switch (damage) {
                case "delete" -> Files.delete(spill);
                case "cut" -> file.setLength(middle);
                default -> {
                    file.seek(middle);
                    int original = file.read();
                    file.seek(middle);
                    file.write(original ^ 1);
                }
            }
        }
        assertThatThrownBy(collector::flush).isInstanceOf(IOException.class).hasMessageContaining(spill.toString());
        assertThat(attempt.files()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"WRITE", "COMPARE", "COMBINE"})
    void anInterruptStopsTheTask(Place place) throws Exception {
        Combiners.set(job, TrappedCombiner.class);
        Trap.current = new Trap(place, 1000, Thread.currentThread()::interrupt);
        Throwable failure = runAsAMapTask();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(failure).isInstanceOf(IOException.class);
    }

    @Test
    void closeFromAnotherThreadLeavesAWholeOutputOrNone() throws Exception {
        long visits = visitsInAWholeRun(Place.READ);
        Random random = new Random(1);
        for (int i = 0; i < 12; i++) {
            CompletableFuture<Void> go = new CompletableFuture<>();
            Trap.current = new Trap(Place.READ, 1 + random.nextLong(visits), () -> go.complete(null));
            open();
            CompletableFuture<Throwable> closed = go.thenApplyAsync(ready -> catchThrowable(collector::close));
            Throwable failure = catchThrowable(this::mapAndFlush);
            go.complete(null);
            assertThat(closed.get()).isNull();
            if (failure == null) {
                assertThat(values()).hasSize(RECORDS);
            } else {
                assertThat(failure).isInstanceOf(IOException.class);
                assertThat(attempt.files()).isEmpty();
            }
        }
    }

    private long visitsInAWholeRun(Place place) throws Exception {
        Trap counting = new Trap(place, -1, () -> {});
        Trap.current = counting;
        assertThat(runAsAMapTask()).isNull();
        return counting.visits.get();
    }

    /** Returns what the task fails with. After a failed flush, Hadoop flushes once more and never closes. */
    private Throwable runAsAMapTask() throws Exception {
        open();
        Throwable failure = catchThrowable(this::map);
        if (failure != null) {
            collector.close();
        } else {
            failure = catchThrowable(collector::flush);
            assertThat(rootCause(catchThrowable(collector::flush))).isSameAs(rootCause(failure));
        }
        assertThat(attempt.files()).hasSize(failure == null ? 2 : 0);
        return failure;
    }

    private void open() throws Exception {
        attempt = new MapAttempt(job, directory.resolve("attempt" + ++attempts));
        collector = attempt.ringsort();
    }

    private void map() throws IOException {
        Random random = new Random(0);
        for (int i = 0; i < RECORDS; i++) {
            collector.collect(key(random.nextInt(20_000)), new LongWritable(i), i % 3);
        }
    }

    private void mapAndFlush() throws IOException {
        map();
        collector.flush();
    }

    /** Puts a file in the directory's place, which stops root too. */
    private void breakDisk(String name) {
        Path disk = directory.resolve("attempt" + attempts).resolve(name);
        try {
            if (Files.exists(disk)) {
                FileUtil.fullyDelete(Files.move(disk, directory.resolve("gone")).toFile());
            }
            Files.createFile(disk);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Long> values() throws IOException {
        return attempt.output().stream()
                .flatMap(List::stream)
                .map(Row::value)
                .map(hex -> Long.valueOf(hex, 16))
                .toList();
    }

    private static TrappedKey key(int group) {
        return (TrappedKey) new TrappedKey().set(group, 0);
    }

    private static Throwable rootCause(Throwable failure) {
        return failure == null || failure.getCause() == null ? failure : rootCause(failure.getCause());
    }
}

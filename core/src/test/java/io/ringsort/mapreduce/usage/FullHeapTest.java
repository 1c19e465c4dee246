package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.HeapHog;
import io.ringsort.buffer.testing.Sweeps;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

/** A job whose heap really runs out, in a small JVM of its own. What that prints is compared whole. */
class FullHeapTest extends JobFixture {
    @Test
    void taskThatRunsOutWhileAnotherHoldsTheHeapFailsTheJob() throws Exception {
        write("in/hog", "hog\nb\nc\n");
        write("in/victim", "victim\ne\nf\n");

        assertThat(ChildJvm.with("-Xmx32m").run(TwoTasks.class, dir, spills)).isEqualTo("failed for want of heap\n");
        assertThat(names("")).containsExactly("in");
    }

    @Test
    void jobWhoseHeapAnotherThreadFillsCommitsAllOrNothing() throws Exception {
        List<String> words = randomWords(25, 60_000, 20_000);
        for (int file = 0; file < 4; file++) {
            write("in/" + file, text(words.subList(15_000 * file, 15_000 * (file + 1))));
        }

        assertThat(ChildJvm.with("-Xmx24m", HeapHog.FLAG).run(Squeezed.class, dir, spills, Sweeps.rounds(20)))
                .isEqualTo("some failed\n");
    }

    @Test
    void jobThatHasCommittedSucceedsThoughItCanNeitherTidyUpNorSaySo() {
        MemoryStore store = new MemoryStore() {
            @Override
            public void delete(String path) throws IOException {
                if (find("out/_SUCCESS").isPresent()) {
                    throw new OutOfMemoryError();
                }
                super.delete(path);
            }
        };
        Job job = words("in").reduce(Reducer.folding(Long::sum)).writing(TextOutput.to("out"));
        Logger log = Logger.getLogger("io.ringsort");
        log.setFilter(record -> {
            throw new OutOfMemoryError();
        });
        try {
            LocalRunner.submit(job, store.put("in", "a a")).await();
        } finally {
            log.setFilter(null);
        }

        assertThat(store.text("out/part-r-00000")).isEqualTo("a\t2\n");
    }

    @Test
    void errorThatStrikesATaskAndThenItsResourceIsTheJobsCause() throws IOException {
        write("in", "a\n");
        OutOfMemoryError shared = new OutOfMemoryError();
        Job job = Job.reading(TextInput.of(dir + "/in"))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> HeapHog.throwTwice(shared))
                .reduce(Reducer.folding(Long::sum))
                .writing(out());

        assertThat(catchThrowable(() -> LocalRunner.run(job)))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("OutOfMemoryError")
                .cause()
                .isSameAs(shared);
    }

    private static SortSettings settings(String spills) {
        return SortSettings.defaults().sortMb(1).threads(2).tempDirs(Path.of(spills));
    }

    static final class TwoTasks {
        private static volatile boolean victimIsReady;
        private static volatile boolean full;
        private static volatile Thread victim;
        private static volatile Object garbage;

        public static void main(String[] arguments) {
            Job job = Job.reading(TextInput.of(arguments[0] + "/in"))
                    .map(Codecs.TEXT, Codecs.LONG, TwoTasks::map)
                    .reduce(Reducer.folding(Long::sum))
                    .writing(TextOutput.to(arguments[0] + "/out"));
            Throwable thrown = catchThrowable(() -> LocalRunner.run(job.settings(settings(arguments[1]))));
            assertThat(thrown).isInstanceOf(JobException.class).hasCauseInstanceOf(OutOfMemoryError.class);
            System.out.println("failed for want of heap");
        }

        /** Nothing here allocates while the heap is full, or loads a class, but the one line that is meant to fail. */
        private static void map(Long offset, Text line, MapContext<Text, Long> out) {
            String word = line.toString();
            Thread.yield();
            HeapHog.release();
            if (word.equals("hog") && Thread.currentThread().isAlive()) {
                while (!victimIsReady) {
                    Thread.yield();
                }
                HeapHog.fill();
                full = true;
                while (victim.isAlive()) {
                    Thread.yield();
                }
                HeapHog.release();
            } else if (word.equals("victim")) {
                victim = Thread.currentThread();
                victimIsReady = true;
                while (!full) {
                    Thread.yield();
                }
                garbage = new long[1 << 20];
            }
            out.emit(line, 1L);
        }
    }

    static final class Squeezed {
        private static final Logger LOG = Logger.getLogger("io.ringsort");
        private static volatile long fillAt = Long.MAX_VALUE;

        public static void main(String[] arguments) throws IOException {
            Path out = Path.of(arguments[0], "out");
            Job job = Job.reading(TextInput.of(arguments[0] + "/in"))
                    .map(Codecs.TEXT, Codecs.LONG, TOKENS)
                    .reduce(Reducer.folding(Long::sum))
                    .reducers(3)
                    .writing(TextOutput.to(out.toString()))
                    .settings(settings(arguments[1]));
            // The heap may fill just after the commit. What that leaves is deleted at the second try, as checked below.
            LOG.setFilter(record -> !record.getMessage().startsWith("the job has committed"));
            long nanos = 0;
            for (int warmUp = 0; warmUp < 3; warmUp++) { // a class whose first use meets a full heap is lost for good
                nanos = LocalRunner.run(job).elapsed().toNanos();
                checkAndDelete(out);
            }
            HeapHog.fill();
            HeapHog.release();
            new Background(Squeezed::hog);
            Random random = new Random(25);
            int failed = 0;
            for (int round = 0; round < Integer.parseInt(arguments[2]) || failed == 0; round++) {
                JobHandle running = LocalRunner.submit(job);
                fillAt = System.nanoTime() + random.nextLong(nanos / 2);
                while (fillAt != Long.MAX_VALUE) {
                    LockSupport.parkNanos(1_000_000);
                }
                Throwable thrown = catchThrowable(running::await);
                if (thrown == null) {
                    checkAndDelete(out);
                } else if (!HeapHog.caused(thrown)) {
                    throw new AssertionError("round " + round, thrown);
                }
                failed += thrown == null ? 0 : 1;
                assertThat(out.getParent().toFile().list())
                        .as("round %d", round)
                        .containsExactly("in");
                assertThat(Path.of(arguments[1])).isEmptyDirectory();
            }
            System.out.println("some failed");
        }

        private static void hog() {
            while (true) {
                LockSupport.parkNanos(200_000);
                if (System.nanoTime() >= fillAt) {
                    HeapHog.fill();
                    LockSupport.parkNanos(20_000_000);
                    HeapHog.release();
                    fillAt = Long.MAX_VALUE;
                }
            }
        }

        private static void checkAndDelete(Path out) throws IOException {
            long words = 0;
            for (int part = 0; part < 3; part++) {
                for (String line : Files.readAllLines(out.resolve("part-r-0000" + part))) {
                    words += Long.parseLong(line.substring(line.indexOf('\t') + 1));
                }
            }
            assertThat(words).isEqualTo(60_000);
            assertThat(out.resolve("_SUCCESS")).exists();
            FileStore.local().delete(out.toString());
        }
    }
}

package io.ringsort.mapreduce.usage;

import static io.ringsort.codec.Nothing.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.CancelledException;
import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CancellationTest extends JobFixture {
    enum Stuck {
        WAITING,
        SAMPLING,
        MAPPING,
        SORTING,
        MERGING,
        REDUCING
    }

    private final CountDownLatch reached = new CountDownLatch(1);

    /** Never ends by itself, or only after hours. */
    private Job endless(Stuck where) throws IOException {
        AtomicInteger mapsDone = new AtomicInteger();
        Job.Mapped<Long, Long> mapped = Job.reading(TextInput.of(write("one", "a"), write("two", "b")))
                .map(Codecs.LONG, Codecs.LONG, (offset, line, out) -> {
                    if (where == Stuck.WAITING) {
                        reached.countDown();
                        new CountDownLatch(1).await();
                    }
                    boolean forever = where == Stuck.SAMPLING || where == Stuck.MAPPING || where == Stuck.SORTING;
                    for (long i = 0; forever || i < 100_000; i++) {
                        out.emit(where == Stuck.MAPPING ? 0 : i * 7919 % 100_003, 1L);
                        if (i == 1_000 && forever && where != Stuck.SORTING) {
                            reached.countDown();
                        }
                    }
                    mapsDone.incrementAndGet();
                });
        mapped = switch (where) {
            case SAMPLING -> mapped.totalOrder();
            case MAPPING -> mapped.combine(Long::sum);
            case SORTING, MERGING ->
                mapped.sortComparator((left, right) -> {
                            if (where == Stuck.SORTING || (mapsDone.get() == 2 && isMerging())) {
                                reached.countDown();
                                LockSupport.parkNanos(1_000_000); // returns at once after an interrupt
                            }
                            return left.compareTo(right);
                        })
                        .partitioner((key, value, reducers) -> Math.floorMod(key.hashCode(), reducers));
            default -> mapped;
        };
        return mapped.reduce((key, values, out) -> {
                    while (true) {
                        out.emit(NOTHING, NOTHING);
                        reached.countDown();
                    }
                })
                .reducers(2)
                .writing(out())
                .settings(settings().sortFactor(2).threads(2));
    }

    private boolean isMerging() {
        return ThreadLocalRandom.current().nextInt(200) == 0
                && StackWalker.getInstance()
                        .walk(frames ->
                                frames.anyMatch(frame -> frame.getMethodName().equals("narrow")));
    }

    @ParameterizedTest
    @EnumSource
    void cancellingStopsAJobThatWouldNeverEnd(Stuck where) throws Exception {
        JobHandle handle = LocalRunner.submit(endless(where));
        reached.await();
        assertThat(handle.isDone()).isFalse();

        handle.cancel();

        assertThatThrownBy(handle::await).isInstanceOf(CancelledException.class);
        assertThat(handle.isDone()).isTrue();
        assertThat(names("")).containsExactly("one", "two");
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptCancelsCleansUpAndIsKept(Stuck where) throws Exception {
        Job job = endless(where);
        Thread caller = Thread.currentThread();
        CompletableFuture.runAsync(() -> {
            catchThrowable(reached::await);
            caller.interrupt();
        });

        assertThatThrownBy(() -> LocalRunner.run(job)).isInstanceOf(CancelledException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(names("")).containsExactly("one", "two");
    }

    @Test
    void aCancellationRacingAJobGivesAllOfItsOutputOrNone() throws IOException {
        Job job = words(write("one", "a b"), write("two", "b"))
                .reduce(Reducer.folding(Long::sum))
                .reducers(2)
                .writing(out())
                .settings(settings());
        Random random = new Random(9);
        long delay = 1_000_000;
        Set<Boolean> outcomes = new HashSet<>();
        for (int round = 0; round < 300; round++) {
            JobHandle handle = LocalRunner.submit(job);
            LockSupport.parkNanos(random.nextLong(2 * delay));
            handle.cancel();

            Throwable thrown = catchThrowable(handle::await);

            if (thrown == null) {
                assertThat(lines("out")).containsExactly("a\t1", "b\t2");
                FileStore.local().delete(path("out"));
            } else {
                assertThat(thrown).isInstanceOf(CancelledException.class);
            }
            assertThat(names("")).containsExactly("one", "two");
            outcomes.add(thrown == null);
            delay = thrown == null ? delay * 3 / 4 + 1 : delay * 9 / 8 + 1; // homes in on the job's length
        }
        assertThat(outcomes).hasSize(2);
    }

    @Test
    void aHandleShowsProgressAndCountersWhileTheJobRuns() throws Exception {
        CountDownLatch resume = new CountDownLatch(1);
        int lines = 1_000_000;
        JobHandle handle = LocalRunner.submit(Job.reading(TextInput.of(write("in", "a\n".repeat(lines))))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {
                    if (offset == lines) {
                        reached.countDown();
                        resume.await();
                    }
                })
                .reduce(Reducer.identity())
                .writing(out()));

        reached.await();
        double halfway = handle.mapProgress();
        long counted = handle.counters().get(StandardCounter.MAP_INPUT_RECORDS);
        double reduced = handle.reduceProgress();
        resume.countDown();
        handle.await();

        assertThat(halfway).isBetween(0.4, 0.6);
        assertThat(counted).isBetween(400_000L, 500_001L);
        assertThat(List.of(reduced, handle.mapProgress(), handle.reduceProgress()))
                .containsExactly(0.0, 1.0, 1.0);
    }
}

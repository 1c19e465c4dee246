package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.buffer.testing.Sweeps;
import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The leak check shows that a pool holds no thread or memory once its sorts are closed. */
@ExtendWith(LeakCheck.class)
class SortPoolTest {
    private static final byte[] PAYLOAD = new byte[200];

    private static Sorter.Builder<Long, byte[]> in(SortPool pool) {
        return Sorter.of(Codecs.LONG, Codecs.BYTES)
                .settings(SortSettings.defaults().pool(pool).threads(4));
    }

    private static void add(Sorter<Long, byte[]> sorter, long seed, int count) {
        new Random(seed).longs(count).forEach(key -> sorter.add(key, PAYLOAD));
    }

    private static void verify(SortedRecords<Long, byte[]> sorted, long seed, int count, long limit) {
        assertThat(sorted.stream().mapToLong(Map.Entry::getKey).toArray())
                .isEqualTo(new Random(seed).longs(count).sorted().limit(limit).toArray());
    }

    @Test
    void sortThatFitsStaysInMemoryAndSortmbIsCapped() {
        SortPool pool = SortPool.of(4, 2);
        try (var small = in(pool).open();
                var large = in(pool).open()) {
            add(small, 1, 1000);
            verify(small.sorted(), 1, 1000, Long.MAX_VALUE);
            add(large, 2, 50_000);
            assertThat(large.statistics().peakNativeBytes()).isLessThan(5 << 20);
            verify(large.sorted(), 2, 50_000, Long.MAX_VALUE);

            assertThat(small.statistics().spills()).isZero();
            assertThat(large.statistics().spills()).isPositive();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void largestSpillsWhileItsOwnerIsIdle(int threads) {
        SortPool pool = SortPool.of(64, threads);
        try (var idle = in(pool).open();
                var little = in(pool).open();
                var busy = in(pool).open()) {
            add(idle, 1, 180_000);
            add(little, 2, 1000);
            assertThat(idle.statistics().spills()).isZero();
            add(busy, 3, 100_000);

            assertThat(idle.statistics().spills()).isOne();
            assertThat(little.statistics().spills()).isZero();
            verify(idle.sorted(), 1, 180_000, Long.MAX_VALUE);
            verify(busy.sorted(), 3, 100_000, Long.MAX_VALUE);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void oneThreadMayFillAndReadManyAtOnce(int threads) {
        SortPool pool = SortPool.of(1, threads);
        List<Sorter<Long, byte[]>> sorters =
                Stream.generate(in(pool)::open).limit(12).toList();
        List<Random> keys = IntStream.range(0, 12).mapToObj(Random::new).toList();
        for (int turn = 0; turn < 12 * 3000; turn++) {
            sorters.get(turn % 12).add(keys.get(turn % 12).nextLong(), PAYLOAD);
        }
        List<SortedRecords<Long, byte[]>> results =
                sorters.stream().map(Sorter::sorted).toList();
        for (int i = 0; i < 12; i++) {
            verify(results.get(i), i, 3000, Long.MAX_VALUE);
        }
        sorters.forEach(Sorter::close);
    }

    @Test
    void manyThreadsAllFinishWithinThePoolsThreadsWhateverTheOthersDo() {
        for (int round = 0; round < Sweeps.rounds(15); round++) {
            SortPool pool = SortPool.of(1 + round % 4 * 3, 1 + round % 3);
            Set<Thread> working = ConcurrentHashMap.newKeySet();
            AtomicInteger most = new AtomicInteger();
            Comparator<Long> watched = (left, right) -> {
                if (Thread.currentThread().getName().startsWith("ringsort") && (left & 63) == 0) {
                    working.add(Thread.currentThread());
                    most.accumulateAndGet(working.size(), Math::max);
                    Thread.yield();
                    working.remove(Thread.currentThread());
                }
                return left.compareTo(right);
            };
            List<Background> users = LongStream.range(20L * round, 20L * round + 14)
                    .mapToObj(seed -> new Background(() -> use(pool, seed, watched)))
                    .toList();
            users.forEach(Background::join);

            assertThat(most).hasValueLessThanOrEqualTo(pool.threads());
        }
    }

    private static void use(SortPool pool, long seed, Comparator<Long> order) {
        int count = new Random(seed).nextInt(12_000);
        long limit = seed % 5 == 0 ? count / 3 : Long.MAX_VALUE;
        if (seed % 7 == 0) {
            var keys = Sorter.of(Codecs.LONG)
                    .settings(SortSettings.defaults().pool(pool).threads(4));
            try (Stream<Long> sorted = keys.sort(
                    LongStream.range(0, 5L * count).parallel().map(n -> -n).boxed())) {
                assertThat(sorted.toList())
                        .isEqualTo(LongStream.rangeClosed(1 - 5L * count, 0)
                                .boxed()
                                .toList());
            }
            return;
        }
        try (var sorter = (seed % 2 == 0 ? in(pool).sortComparator(order) : in(pool))
                .limit(limit)
                .open()) {
            add(sorter, seed, count);
            if (seed % 6 == 1) {
                Thread.currentThread().interrupt();
                assertThatThrownBy(sorter::sorted).isInstanceOf(CancelledException.class);
            } else if (seed % 6 != 3) {
                verify(sorter.sorted(), seed, count, limit);
            }
        }
    }

    @Test
    void failureWhileSpillingForAnotherIsTheOwnersAloneEvenIfItStaysOpen() {
        SortPool pool = SortPool.of(4, 1);
        try (var broken = in(pool).sortComparator((left, right) -> 1 / (left.hashCode() & 0))
                        .open();
                var healthy = in(pool).open()) {
            add(broken, 1, 12_000);
            add(healthy, 2, 40_000);

            verify(healthy.sorted(), 2, 40_000, Long.MAX_VALUE);
            assertThatThrownBy(broken::sorted).isInstanceOf(ArithmeticException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void combinersOfSeveralSortsMayEachOpenASortInTheFullPool(boolean threadSafe) {
        SortSettings settings = SortSettings.defaults().pool(SortPool.of(2, 2)).threadSafe(threadSafe);
        AtomicInteger calls = new AtomicInteger();
        BinaryOperator<Long> sum = (earlier, later) -> calls.incrementAndGet() % 500 != 0
                ? earlier + later
                : Sorter.of(Codecs.LONG)
                        .settings(settings)
                        .sort(Stream.of(later, earlier))
                        .reduce(0L, Long::sum);
        Runnable count = () -> {
            try (var sorter = Sorter.of(Codecs.LONG, Codecs.LONG)
                    .sortComparator(Long::compare)
                    .combine(sum)
                    .settings(settings)
                    .open()) {
                LongStream.range(0, 150_000).forEach(i -> sorter.add(i / 3, 1L));
                assertThat(sorter.sorted().stream()
                                .filter(entry -> entry.getValue() == 3)
                                .count())
                        .isEqualTo(50_000);
            }
        };

        Stream.generate(() -> new Background(count)).limit(3).toList().forEach(Background::join);
    }

    @Test
    void jobsCombinerMayOpenASortInTheJobsPool(@TempDir Path directory) throws IOException {
        SortSettings settings = SortSettings.defaults().pool(SortPool.of(8, 4)).threads(2);
        for (String name : List.of("a", "b")) {
            Files.write(Files.createDirectories(directory.resolve("in")).resolve(name), List.of("line"));
        }

        JobResult result = LocalRunner.run(Job.reading(TextInput.of(directory + "/in"))
                .map(
                        Codecs.LONG,
                        Codecs.LONG,
                        (offset, line, out) -> LongStream.range(0, 300_000).forEach(i -> out.emit(i % 50, i)))
                .combine((Reducer<Long, Long, Long, Long>) (key, values, out) -> out.emit(
                        key,
                        Sorter.of(Codecs.LONG)
                                .settings(settings)
                                .sort(values.stream().limit(10))
                                .reduce(Long::min)
                                .orElseThrow()))
                .reduce(Reducer.folding(Long::min))
                .writing(TextOutput.to(directory + "/out"))
                .settings(settings));

        assertThat(directory.resolve("out/part-r-00000"))
                .content()
                .hasLineCount(50)
                .startsWith("0\t0\n1\t1\n");
        assertThat(result.statistics().orElseThrow().spills()).isPositive();
    }

    @Test
    void sortMayBeFedByAnotherOfItsPool() {
        SortSettings settings = SortSettings.defaults().pool(SortPool.of(1, 2));
        try (KeySorter<Long> inner = Sorter.of(Codecs.LONG).settings(settings).open();
                Stream<Long> outer = Sorter.of(Codecs.LONG)
                        .settings(settings.threads(1))
                        .sort(LongStream.range(0, 100_000).parallel().boxed().peek(inner::add));
                Stream<Long> both = Sorter.of(Codecs.LONG)
                        .settings(settings)
                        .distinct()
                        .mergeStreams(List.of(outer, inner.sorted().stream()))) {
            assertThat(both.count()).isEqualTo(100_000);
        }
    }
}

package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.MapOutput;
import io.ringsort.buffer.MapOutputBuffer;
import io.ringsort.buffer.RecordCursor;
import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.SortOrder;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On which threads, and when, a sort calls users' code. */
@ExtendWith(LeakCheck.class)
class CallbackThreadsTest {
    private static final SortSettings SPILLING =
            SortSettings.defaults().sortMb(2).sortFactor(3).threads(4);
    private static final int RECORDS = 120_000;

    private final Set<Thread> callers = ConcurrentHashMap.newKeySet();
    private final AtomicInteger inside = new AtomicInteger();
    private volatile boolean overlapped;

    /** Has no sort key, though it is a key of a {@code SortOrder}. */
    private record Foreign(long number, CallbackThreadsTest test) implements Comparable<Foreign> {
        @Override
        public int compareTo(Foreign other) {
            return test.watched(() -> Long.compare(number, other.number));
        }
    }

    enum Use {
        COMPARATOR,
        COMPARATOR_THAT_CANNOT_BE_GUESSED,
        KEY_WITHOUT_A_SORT_KEY,
        COMBINER,
        COMBINER_AND_COMPARATOR,
        DISTINCT_BY_COMPARATOR,
        LIMIT_WITH_COMBINER_AND_COMPARATOR
    }

    private <T> T watched(Supplier<T> call) {
        callers.add(Thread.currentThread());
        if (inside.incrementAndGet() > 1) {
            overlapped = true;
        }
        T result = call.get();
        inside.decrementAndGet();
        return result;
    }

    private Codec<Long> watchedLongs() {
        long[] scratch = {0};
        return Codecs.of(Long.class, (number, out) -> out.writeLong(watched(() -> scratch[0] = number)), in -> {
            scratch[0] = in.readLong();
            return watched(() -> scratch[0]);
        });
    }

    /** Sorts pairs as {@code use} says, and holds the result to a list sort. */
    private void check(Use use, SortSettings settings) {
        Comparator<Long> plain =
                use == Use.COMPARATOR_THAT_CANNOT_BE_GUESSED ? Comparator.comparing(Long::reverse) : Long::compare;
        boolean combines = use.name().contains("COMBINER");
        long limit = use == Use.LIMIT_WITH_COMBINER_AND_COMPARATOR ? 3000 : Long.MAX_VALUE;
        Codec<Long> codec = watchedLongs();
        var builder = Sorter.of(use == Use.COMBINER ? Codecs.LONG : codec, codec)
                .settings(settings)
                .limit(limit);
        if (use == Use.KEY_WITHOUT_A_SORT_KEY) {
            builder.sortComparator(SortOrder.by(key -> new Foreign(key, this)));
        } else if (use != Use.COMBINER) {
            builder.sortComparator((left, right) -> watched(() -> plain.compare(left, right)));
        }
        if (combines) {
            builder.combine((earlier, later) -> watched(() -> earlier + later));
        } else if (use == Use.DISTINCT_BY_COMPARATOR) {
            builder.distinct();
        }
        Random random = new Random(use.ordinal());
        List<Map.Entry<Long, Long>> input = LongStream.range(0, RECORDS)
                .mapToObj(i -> Map.entry((long) random.nextInt(2 * RECORDS), i))
                .toList();
        List<Map.Entry<Long, Long>> expected = new ArrayList<>(input);
        expected.sort(Map.Entry.comparingByKey(plain));
        if (combines || use == Use.DISTINCT_BY_COMPARATOR) {
            Map<Long, Long> folded = new TreeMap<>();
            input.forEach(pair ->
                    folded.merge(pair.getKey(), pair.getValue(), combines ? Long::sum : (first, later) -> first));
            expected = folded.entrySet().stream().limit(limit).toList();
        }

        try (var sorter = builder.open()) {
            input.forEach(pair -> sorter.add(pair.getKey(), pair.getValue()));

            assertThat(sorter.sorted().stream().toList().equals(expected))
                    .as("the result is a list sort's")
                    .isTrue();
            assertThat(limit < RECORDS || sorter.statistics().mergePasses() > 1)
                    .as("every stage ran")
                    .isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void onlyTheOwnersThreadRunsUsersCode(Use use) {
        check(use, SPILLING);

        assertThat(callers).containsExactly(Thread.currentThread());
    }

    @ParameterizedTest
    @EnumSource
    void poolRunsUsersCodeOneCallAtATime(Use use) {
        check(use, SPILLING.pool(SortPool.of(2, 4)));

        assertThat(overlapped).isFalse();
    }

    @Test
    void threadSafeCodeRunsInTheBackground() {
        try (var sorter = Sorter.of(Codecs.LONG)
                .sortComparator((left, right) -> watched(() -> Long.compare(left, right)))
                .settings(SPILLING.threadSafe(true))
                .open()) {
            new Random(1).longs(45_000).forEach(sorter::add); // enough to start a spill

            Background.await(() -> sorter.statistics().spills() > 0);
            assertThat(callers).anyMatch(thread -> thread != Thread.currentThread());
        }
    }

    @Test
    void bytesAreSortedAndSpilledWhileTheOwnerIsAway() {
        try (var sorter = Sorter.of(watchedLongs())
                .sortComparator(SortOrder.by(key -> watched(() -> key)))
                .settings(SPILLING)
                .open()) {
            new Random(1).longs(40_000).forEach(sorter::add);

            Background.await(() -> sorter.statistics().spills() > 0);
            assertThat(callers).containsExactly(Thread.currentThread());
        }
    }

    @Test
    void ownersLoopMayShareADateFormatWithTheComparator() {
        SimpleDateFormat format = new SimpleDateFormat("dd MMM yyyy", Locale.ROOT);
        Comparator<String> byDate = Comparator.comparing(text -> {
            try {
                return format.parse(text);
            } catch (ParseException e) {
                throw new IllegalArgumentException(e);
            }
        });
        List<String> added = new ArrayList<>();
        try (var sorter = Sorter.of(Codecs.STRING)
                .sortComparator(byDate)
                .settings(SPILLING.sortMb(1).spillPercent(0.1))
                .open()) {
            new Random(2).longs(6000, 0, 1L << 41).forEach(time -> {
                added.add(format.format(new Date(time)));
                sorter.add(added.get(added.size() - 1));
            });
            List<String> sorted = sorter.sorted().stream().toList();

            added.sort(byDate);
            assertThat(sorted).isEqualTo(added);
            assertThat(sorter.statistics().spills()).isPositive();
        }
    }

    @Test
    void producersTakeTurnsAtTheComparator() {
        try (var sorter = Sorter.of(Codecs.LONG)
                .sortComparator((left, right) -> watched(() -> Long.compare(left, right)))
                .settings(SPILLING)
                .open()) {
            List<Background> producers = IntStream.range(0, 4)
                    .mapToObj(first -> new Background(() -> {
                        try (var producer = sorter.producer()) {
                            LongStream.range(0, RECORDS / 4).forEach(i -> producer.add(RECORDS - 1 - (4 * i + first)));
                        }
                    }))
                    .toList();
            producers.forEach(Background::join);

            assertThat(sorter.sorted().stream().mapToLong(key -> key).toArray())
                    .isEqualTo(LongStream.range(0, RECORDS).toArray());
            assertThat(overlapped).isFalse();
            assertThat(callers).noneMatch(thread -> thread.getName().startsWith("ringsort"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20_000})
    void rawBufferCallsItsComparatorAndCombinerOnTheOwnersThread(int partitions) {
        UnsafeBuffer number = new UnsafeBuffer(new byte[Long.BYTES]);
        try (var buffer = MapOutputBuffer.builder(
                        (left, right) -> watched(() -> Long.compare(left.getLong(0), right.getLong(0))))
                .combine((earlier, later, out) -> out.writeLong(watched(() -> 0L)))
                .partitions(partitions)
                .settings(SPILLING)
                .open()) {
            for (int i = 0; i < 2 * RECORDS; i++) {
                number.putLong(0, i % RECORDS);
                buffer.collect(number, number, i % RECORDS % partitions);
            }
            MapOutput output = buffer.flush();
            for (int partition = 0; partition < partitions; partition++) {
                long next = partition;
                for (RecordCursor records = output.partition(partition); records.next(); next += partitions) {
                    assertThat(records.key().getLong(0)).isEqualTo(next);
                }
                assertThat(next).isGreaterThanOrEqualTo(RECORDS);
            }
        }
        assertThat(callers).containsExactly(Thread.currentThread());
    }

    @Test
    void mergeOfManySourcesStaysOnTheOwnersThread() {
        List<List<Long>> sources = IntStream.range(0, 9)
                .mapToObj(first -> LongStream.range(0, 30_000)
                        .map(i -> 9 * i + first)
                        .boxed()
                        .toList())
                .toList();
        try (Stream<Long> merged = Sorter.of(watchedLongs())
                .sortComparator((left, right) -> watched(() -> Long.compare(left, right)))
                .settings(SPILLING)
                .merge(sources)) {
            assertThat(merged.mapToLong(key -> key).toArray())
                    .isEqualTo(LongStream.range(0, 270_000).toArray());
        }
        assertThat(callers).containsExactly(Thread.currentThread());
    }

    @Test
    void codecMayCloseAPooledSorterWhoseSpillAwaitsItsTurn() {
        List<KeySorter<Long>> self = new ArrayList<>();
        Codec<Long> closing = Codecs.of(
                Long.class,
                (number, out) -> {
                    if (number == 45_000) {
                        self.get(0).close();
                    }
                    out.writeLong(number);
                },
                Decoder::readLong);
        self.add(Sorter.of(closing).settings(SPILLING.pool(SortPool.of(2, 4))).open());

        assertThatThrownBy(() -> LongStream.range(0, RECORDS).forEach(self.get(0)::add))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
    }
}

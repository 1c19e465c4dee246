package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.KnownOrder.Value;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.RangeSlots;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A right guess saves nearly all calls of a comparator. A wrong one changes neither the order nor that of equal keys. */
class GuessedOrderTest {
    private static final Comparator<byte[]> BY_INT = Comparator.comparingInt(GuessedOrderTest::intOf);

    /** Spills about every 16,000 small records. */
    private static final SortSettings SPILLING = SMALL.sortFactor(64).spillPercent(0.7);

    private final Random random = new Random(15);

    private static int intOf(byte[] key) {
        return ByteBuffer.wrap(key).getInt();
    }

    private List<Rec> records(int count, int partitions, IntFunction<byte[]> keys) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Rec(random.nextInt(partitions), keys.apply(i), Sorts.intBytes(i)))
                .toList();
    }

    /** Holds the engine to a list sort, and returns how often it called the comparator for each record. */
    private static double check(List<Rec> records, Comparator<byte[]> order, SortSettings settings, boolean oneThread) {
        LongAdder calls = new LongAdder();
        RangeSlots.RangeComparator counted = (left, from, length, right, rightFrom, rightLength) -> {
            calls.increment();
            return order.compare(
                    Arrays.copyOfRange(left, from, from + length),
                    Arrays.copyOfRange(right, rightFrom, rightFrom + rightLength));
        };
        List<Rec> sorted = sort(
                records, new OpaqueOrder(count -> new RangeSlots(counted, count)), settings.threadSafe(!oneThread));
        Sorts.assertSame(sorted, Sorts.listSort(records, order), settings);
        return calls.doubleValue() / records.size();
    }

    private static double check(List<Rec> records, Comparator<byte[]> order, SortSettings settings) {
        return check(records, order, settings, false);
    }

    private static List<Rec> sort(List<Rec> records, OpaqueOrder order, SortSettings settings) {
        int partitions = 1 + records.stream().mapToInt(Rec::partition).max().orElseThrow();
        List<Rec> sorted = new ArrayList<>();
        try (SortBuffer buffer = Engine.builder(order, Stages.settings(settings))
                .callbacks(CallbackPolicy.ONE_AT_A_TIME)
                .partitions(partitions)
                .openBuffer()) {
            Engines.collect(buffer.collector(), records);
            buffer.finishInto(Engines.into(sorted));
        }
        return sorted;
    }

    /** Comparing alone would take some 15 calls. The comparator knows only the keys that were collected. */
    @ParameterizedTest
    @EnumSource
    void commonLayoutsTakeAboutOneCallToSort(KnownOrder layout) {
        Map<ByteBuffer, List<Value>> meanings = new HashMap<>();
        List<Rec> records = records(60_000, 1, i -> {
            List<Value> key = layout.nextKey(random);
            byte[] bytes = KnownOrder.bytesOf(key);
            meanings.put(ByteBuffer.wrap(bytes), key);
            return bytes;
        });
        Comparator<byte[]> order = Comparator.comparing(key -> meanings.get(ByteBuffer.wrap(key)), layout.comparator());

        assertThat(check(records, order, SPILLING.sortMb(16))).isLessThan(2);
    }

    /** The key is far from its guessed place. Merging some ten runs takes up to four of the calls. */
    @ParameterizedTest(name = "belongs at {0}, {1} MiB, {2} threads")
    @CsvSource({"-2147483648, 64, 4", "2147483647, 4, 1", "-7, 4, 8"})
    void oneKeyInAMillionThatTheGuessGetsWrongIsPutRight(int place, int sortMb, int threads) {
        int odd = 1 << 29;
        List<Rec> records = records(1_000_000, 1, i -> Sorts.intBytes(i == 654_321 ? odd : random.nextInt() | 1));
        Comparator<byte[]> order = Comparator.comparingInt(key -> intOf(key) == odd ? place : intOf(key));

        assertThat(check(records, order, SPILLING.sortMb(sortMb).threads(threads)))
                .isLessThan(sortMb == 64 ? 3 : 7);
    }

    /** Later keys have another first byte, and are in the opposite order. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void guessThatFitsOnlyTheFirstSpillIsReplaced(int threads) {
        List<Rec> records =
                records(200_000, 2, i -> Sorts.intBytes((i < 20_000 ? 0 : 1 << 24) + random.nextInt(90_000)));
        Comparator<byte[]> order =
                Comparator.comparingInt(key -> key[0] == 0 ? intOf(key) : (1 << 24) + 90_000 - intOf(key));

        assertThat(check(records, order, SPILLING.threads(threads))).isLessThan(9);
    }

    /** The first byte counts the spills, and the comparator ignores it. So each run fits a guess that no merge does. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void guessThatFitsEveryRunButNotTheirMergeIsNotBelieved(int threads) {
        List<Rec> records = new ArrayList<>();
        OpaqueOrder order = new OpaqueOrder(count -> new RangeSlots(
                (left, from, length, right, rightFrom, rightLength) ->
                        Arrays.compareUnsigned(left, from + 1, from + 4, right, rightFrom + 1, rightFrom + 4),
                count));
        for (int run = 0; run < 40; run++) {
            int first = (40 - run) << 24;
            records.addAll(records(3000, 1, i -> Sorts.intBytes(first + random.nextInt(2000))));
        }
        order.remember((key, offset, length, out) -> out.write(key, offset, length));

        Sorts.assertSame(
                sort(records, order, SPILLING.spillPercent(0.05).threads(threads)),
                Sorts.listSort(records, Comparator.comparingInt(key -> intOf(key) & 0xffffff)),
                threads);
    }

    /** The guess tells apart a few keys that the comparator does not, and would put them in the order of their bytes. */
    @ParameterizedTest
    @CsvSource({"1, 1", "1, 4", "16, 1", "16, 4"})
    void keysThatOnlyTheComparatorFindsEqualStayInTheirOrder(int sortMb, int threads) {
        List<Rec> records = records(150_000, 2, i -> Sorts.intBytes(random.nextInt(1 << 22)));
        Comparator<byte[]> order = Comparator.comparingInt(key -> intOf(key) >> 12 == 500 ? 500 << 12 : intOf(key));

        check(records, order, SPILLING.sortMb(sortMb).threads(threads));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16})
    void orderThatNoFieldsExplainCostsLittleMoreThanComparing(int sortMb) {
        List<Rec> records = records(100_000, 1, i -> Sorts.intBytes(random.nextInt(50_000)));

        assertThat(check(records, Comparator.comparingInt(key -> intOf(key) * 0x9e3779b1), SPILLING.sortMb(sortMb)))
                .isLessThan(19);
    }

    /** Keys that are prefixes of one another tie for many words, and some are longer than a guess reads. */
    @Test
    void keysThatTieBeyondWhatAGuessReadsAreCompared() {
        List<Rec> records = records(12_000, 1, i -> {
            byte[] key = new byte[i % 2000 == 0 ? 400_000 : 1 + random.nextInt(1 + random.nextInt(3000))];
            key[key.length - 1] = (byte) random.nextInt(3);
            return key;
        });

        check(records, Arrays::compareUnsigned, SPILLING.sortMb(8).threads(4));
    }

    /** The guess does not escape the rest of a key, so it misplaces one that goes on with a zero where another ends. */
    @Test
    void descendingBytesThatAreOftenZeroAreSorted() {
        List<Rec> records = records(30_000, 1, i -> {
            byte[] key = new byte[1 + random.nextInt(24)];
            for (int at = 0; at < key.length; at++) {
                key[at] = (byte) random.nextInt(3);
            }
            return key;
        });

        assertThat(check(records, (left, right) -> Arrays.compareUnsigned(right, left), SPILLING.sortMb(8)))
                .isLessThan(19);
    }

    @Test
    void keysThatLackTheGuessedFieldsAreSortedToo() {
        List<Rec> records = records(100_000, 3, i -> {
            byte[] key = KnownOrder.bytesOf(KnownOrder.BYTES_AFTER_A_LENGTH.nextKey(random));
            if (i > 50_000 && i % 100 == 0) {
                key = new byte[random.nextInt(12)];
                random.nextBytes(key);
            }
            return key;
        });
        Comparator<byte[]> order = Comparator.comparing(
                key -> Arrays.copyOfRange(key, Math.min(4, key.length), key.length), Arrays::compareUnsigned);

        check(records, order, SPILLING);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1 << 20})
    void comparatorThatAsksForOneThreadIsNeverInTwo(int oddKeys) {
        List<Rec> records = records(300_000, 3, i -> Sorts.intBytes(random.nextInt(1 << 22)));
        AtomicInteger inside = new AtomicInteger();
        Comparator<byte[]> order = (left, right) -> {
            assertThat(inside.incrementAndGet() == 1).isTrue();
            int result = Integer.compare(
                    intOf(left) < oddKeys ? ~intOf(left) : intOf(left),
                    intOf(right) < oddKeys ? ~intOf(right) : intOf(right));
            inside.decrementAndGet();
            return result;
        };

        check(records, order, SPILLING.sortMb(6).sortFactor(2).threads(8), true);
    }

    @Test
    void comparatorThatTurnsInconsistentLosesNoRecord() {
        List<Rec> records = records(120_000, 1, i -> Sorts.intBytes(random.nextInt()));
        AtomicInteger calls = new AtomicInteger();
        RangeSlots.RangeComparator liar = (left, from, length, right, rightFrom, rightLength) ->
                calls.incrementAndGet() > 20_000 && calls.get() % 97 == 0
                        ? calls.get() % 3 - 1
                        : Arrays.compareUnsigned(left, from, from + length, right, rightFrom, rightFrom + rightLength);

        List<Rec> output = sort(records, new OpaqueOrder(count -> new RangeSlots(liar, count)), SPILLING);

        output.sort(Comparator.comparing(Rec::value, Arrays::compareUnsigned));
        Sorts.assertSame(output, records, "by arrival");
    }
}

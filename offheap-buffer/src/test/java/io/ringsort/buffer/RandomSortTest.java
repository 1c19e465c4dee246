package io.ringsort.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Sweeps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RandomSortTest {
    private static final int SEEDS = Integer.getInteger("seeds", Sweeps.rounds(10));

    @TempDir
    Path temp;

    static Stream<Arguments> shapesAndSeeds() {
        return Arrays.stream(KeyShape.values())
                .flatMap(shape -> IntStream.range(0, SEEDS).mapToObj(seed -> Arguments.of(shape, seed)));
    }

    @ParameterizedTest
    @MethodSource("shapesAndSeeds")
    void agreesWithStableListSort(KeyShape shape, int seed) throws InterruptedException {
        Random random = new Random(new Random(1000L * seed + shape.ordinal()).nextLong());
        SortSettings settings = SortSettings.defaults()
                .sortMb(pick(random, 1, 1, 2, 16))
                .spillPercent(pick(random, 0.05, 0.5, 0.8, 1.0))
                .sortFactor(pick(random, 2, 3, 10, 64))
                .threads(pick(random, 1, 2, 2, 3, 4, 8, 16, 32))
                .compress(random.nextBoolean())
                .encrypt(random.nextInt(5) == 0)
                .tempDirs(temp);
        int partitions = pick(random, 1, 1, 1, 2, 16, 300, 5000, 70_000);
        boolean reversed = random.nextInt(3) == 0;
        int count = pick(random, 0, 1, 30, 3000, 40_000, 40_000, 120_000, 120_000);
        BinaryOperator<byte[]> fold = pick(random, null, null, Sorts.FIRST_AND_LAST, Sorts.CONCATENATE);
        if (fold == Sorts.CONCATENATE) {
            count = Math.min(count, 8000);
        }
        List<Rec> records = records(shape, random, count, partitions);
        Comparator<byte[]> oracle = reversed ? shape.oracle.reversed() : shape.oracle;
        List<Rec> expected = Sorts.listSort(records, oracle);
        MapOutputBuffer.Builder builder = MapOutputBuffer.builder(reversed ? shape.order.reversed() : shape.order)
                .partitions(partitions)
                .settings(settings);
        if (fold != null) {
            builder.combine(Sorts.raw(fold));
            expected = Sorts.listFold(expected, oracle, fold);
        }

        try (MapOutputBuffer buffer = builder.open()) {
            List<Rec> actual = partitions <= 300 && random.nextBoolean()
                    ? sortAndReadShuffled(buffer, records, partitions, random)
                    : Sorts.sort(buffer, records, partitions);

            Sorts.assertSame(actual, expected, settings + ", " + partitions + " partitions, " + buffer.statistics());
            assertThat(buffer.statistics().records()).isEqualTo(count);
            assertThat(buffer.statistics().bytes())
                    .isEqualTo(records.stream()
                            .mapToLong(rec -> rec.key().length + rec.value().length)
                            .sum());
        }
        assertThat(temp).isEmptyDirectory();
    }

    /** The merge's codes can number the columns of about 24 KiB of a key, and must get along without beyond that. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ordersKeysThatDifferOnlyAfterTensOfKilobytes(boolean reversed) {
        Random random = new Random(7);
        List<Rec> records = new ArrayList<>();
        for (int i = 0; i < 900; i++) {
            byte[] key = new byte[24_545 + random.nextInt(40)];
            key[key.length - 1 - random.nextInt(20)] = (byte) random.nextInt(3);
            records.add(new Rec(0, key, Sorts.intBytes(i)));
        }
        KeyShape shape = KeyShape.RANDOM_BYTES;

        try (MapOutputBuffer buffer = MapOutputBuffer.builder(reversed ? shape.order.reversed() : shape.order)
                .settings(SortSettings.defaults().sortMb(2).sortFactor(5).tempDirs(temp))
                .open()) {
            List<Rec> expected = Sorts.listSort(records, reversed ? shape.oracle.reversed() : shape.oracle);
            Sorts.assertSame(Sorts.sort(buffer, records, 1), expected, buffer.statistics());
        }
    }

    /** Each value starts with its record's number, so that any change of order shows. */
    private static List<Rec> records(KeyShape shape, Random random, int count, int partitions) {
        int longestPadding = pick(random, 1, 5, 300);
        List<Rec> records = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            byte[] value = Arrays.copyOf(Sorts.intBytes(i), 4 + random.nextInt(longestPadding));
            int partition = random.nextBoolean() ? partitions / 2 : random.nextInt(partitions);
            records.add(new Rec(partition, shape.key(random, i), value));
        }
        return records;
    }

    private static List<Rec> sortAndReadShuffled(
            MapOutputBuffer buffer, List<Rec> records, int partitions, Random random) throws InterruptedException {
        Sorts.collect(buffer, records);
        MapOutput output = buffer.flush();
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, partitions).boxed().toList());
        Collections.shuffle(order, random);
        List<Rec> read = Collections.synchronizedList(new ArrayList<>());
        Queue<Integer> unread = new ConcurrentLinkedQueue<>(order);
        Runnable reader = () -> {
            for (Integer partition; (partition = unread.poll()) != null; ) {
                read.addAll(Sorts.read(output, partition));
            }
        };
        Thread second = new Thread(reader);
        second.start();
        reader.run();
        second.join();
        read.sort(Comparator.comparingInt(Rec::partition));
        return read;
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

package io.ringsort.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.FaultyStorage;
import io.ringsort.buffer.testing.FaultyStorage.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The last merge is cut into ranges of keys, which several threads merge for one reader. */
class RangeMergeTest {
    private static final SortSettings SETTINGS = SortSettings.defaults().sortMb(2);

    private static List<Rec> records(int count, int keys, int partitions) {
        Random random = new Random(count);
        List<Rec> records = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            byte[] value = Arrays.copyOf(Sorts.intBytes(i), 4 + random.nextInt(400));
            records.add(new Rec(random.nextInt(partitions), Sorts.intBytes(random.nextInt(keys)), value));
        }
        return records;
    }

    /** The first range stands still until a later one has been merged to its end, which only another thread can do. */
    @ParameterizedTest(name = "{0} keys, {1} partitions, {2} threads, pushed: {3}")
    @CsvSource({
        "1000000, 1, 2, false",
        "1000000, 1, 2, true",
        "1, 1, 3, false",
        "3, 2, 32, true",
        "1000, 16, 8, false",
        "1000, 5000, 64, false",
    })
    void rangesAreMergedSideBySideAndHandedOnInOrder(int keys, int partitions, int threads, boolean pushed) {
        List<Rec> records = records(40_000, keys, partitions);
        List<Rec> expected = Sorts.listSort(records);
        AtomicInteger rangesEnded = new AtomicInteger();
        UnaryOperator<BlockSource> watched = range -> block -> {
            if (!range.fill(block)) {
                rangesEnded.incrementAndGet();
                return false;
            }
            List<Rec> inBlock = new ArrayList<>();
            Engines.into(inBlock).accept(block);
            if (inBlock.get(0).equals(expected.get(0))) {
                Background.await(() -> rangesEnded.get() > 0);
            }
            return true;
        };
        List<Rec> output = new ArrayList<>();
        try (SortBuffer buffer = Engines.unsigned(SETTINGS.threads(threads))
                .partitions(partitions)
                .openBuffer()) {
            Engines.collect(buffer.collector(), records);
            if (pushed) {
                buffer.finish().pushOnce(watched, Engines.into(output));
            } else {
                buffer.finish().openOnce(watched).drainTo(Engines.into(output));
            }
            assertThat(buffer.statistics().spills()).isGreaterThan(2);
            assertThat(buffer.statistics().outputRecords()).isEqualTo(records.size());
        }
        Sorts.assertSame(output, expected, "the ranges together");
        assertThat(rangesEnded).hasValueGreaterThan(5);
    }

    @Test
    void readerThatPausesUntilTheSpoolIsFullLosesNothing() {
        List<Rec> records = records(120_000, 1 << 30, 1);
        List<Rec> output = new ArrayList<>();
        try (SortBuffer buffer = Engines.unsigned(SETTINGS.threads(8)).openBuffer()) {
            Engines.collect(buffer.collector(), records);
            BlockSink collecting = Engines.into(output);
            buffer.finish().openOnce(same -> same).drainTo(block -> {
                if (output.isEmpty()) {
                    Background.await(() -> buffer.statistics().peakNativeBytes() > 10 << 20);
                }
                collecting.accept(block);
            });
        }
        Sorts.assertSame(output, Sorts.listSort(records), "after the pause");
    }

    @Test
    void failureInAHelperReachesTheReader() {
        RuntimeException failure = new ArithmeticException("in a helper");
        Thread reader = Thread.currentThread();
        AtomicBoolean thrown = new AtomicBoolean();
        try (SortBuffer buffer = Engines.unsigned(SETTINGS.threads(2)).openBuffer()) {
            Engines.collect(buffer.collector(), records(40_000, 1 << 30, 1));
            BlockSource source = buffer.finish().openOnce(range -> block -> {
                if (Thread.currentThread() != reader) {
                    thrown.set(true);
                    throw failure;
                }
                Background.await(thrown::get);
                return range.fill(block);
            });

            assertThatThrownBy(() -> source.drainTo(block -> {})).isSameAs(failure);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 16})
    void foldSeesEachKeyWholeThoughItsRecordsFillManyBlocks(int threads) {
        List<Rec> records = records(40_000, 50, 2);
        List<Rec> expected = Sorts.listFold(Sorts.listSort(records), Arrays::compareUnsigned, Sorts.CONCATENATE);
        RawCombiner concatenate = (earlier, later, result) -> {
            result.write(earlier, 0, earlier.capacity());
            result.write(later, 0, later.capacity());
        };
        Sorts.check(Sorts.unsigned(SETTINGS.threads(threads)).combine(concatenate), 2, records, expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 64})
    void orderThatAnswersAtRandomLosesNoRecordAtACut(int factor) {
        List<Rec> records = records(30_000, 1 << 30, 2);
        try (MapOutputBuffer buffer = MapOutputBuffer.builder(
                        (left, right) -> ThreadLocalRandom.current().nextInt(3) - 1)
                .partitions(2)
                .settings(SETTINGS.threads(8).sortFactor(factor))
                .open()) {
            List<Rec> output = Sorts.sort(buffer, records, 2);
            output.sort(Comparator.comparing(Rec::value, Arrays::compareUnsigned));
            Sorts.assertSame(output, records, "by arrival");
        }
    }

    @Test
    void spillsAreDeletedWhileTheirOnlyReaderPassesThem() {
        AtomicInteger deleted = new AtomicInteger();
        FaultyStorage storage = new FaultyStorage(
                (number, operation, file) -> deleted.addAndGet(operation == Operation.DELETE ? 1 : 0));
        try (SortBuffer buffer = Engines.unsigned(SETTINGS.sortMb(10).threads(2))
                .storage(storage)
                .openBuffer()) {
            Engines.collect(buffer.collector(), records(80_000, 1 << 30, 1));
            AtomicInteger beforeLastBlock = new AtomicInteger();
            buffer.finish().openOnce(same -> same).drainTo(block -> beforeLastBlock.set(deleted.get()));

            assertThat(beforeLastBlock).hasPositiveValue();
        }
    }
}

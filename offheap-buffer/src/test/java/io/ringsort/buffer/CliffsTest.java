package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.memory.OffHeap;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Inputs and ways of reading that could cost far more than their like. The work is counted, never timed. */
class CliffsTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Test
    void keysThatArePrefixesOfOneAnotherAreReadAFewTimesWhateverTheirOrder() {
        List<Rec> longestFirst = IntStream.range(0, 600)
                .mapToObj(i -> new Rec(0, new byte[8 * (600 - i)], Sorts.intBytes(i)))
                .toList();
        List<Rec> shuffled = new ArrayList<>(longestFirst);
        Collections.shuffle(shuffled, new Random(40));
        long words =
                longestFirst.stream().mapToLong(rec -> rec.key().length / 8).sum();

        assertThat(readsToSort(longestFirst))
                .isLessThan(2 * readsToSort(shuffled))
                .isLessThan(30 * words);
    }

    private static long readsToSort(List<Rec> records) {
        AtomicLong reads = new AtomicLong();
        List<Rec> output = new ArrayList<>();
        Ending.PULLED.sort(
                Engines.unsigned(SMALL.sortMb(4).threads(1)).memory(bytes -> new CountedMemory(bytes, reads)),
                records,
                Engines.into(output));
        Sorts.assertSame(output, Sorts.listSort(records), "prefixes");
        return reads.get();
    }

    @ParameterizedTest
    @CsvSource({"3, 1", "6, 2"})
    void fewHugeRecordsCostOnlyTheMergesThatMeetThem(int huge, int passes) {
        List<Rec> records = new ArrayList<>(Sorts.numbered(400_000, 1 << 30, 1));
        for (int i = 1; i <= huge; i++) {
            records.add(20_000 * i, new Rec(0, Sorts.intBytes(i << 26), new byte[5_000_000]));
        }
        SortStatistics run = Sorts.checkUnsigned(SMALL, 1, records);

        assertThat(run.spills()).isGreaterThan(20);
        assertThat(run.mergePasses()).isEqualTo(passes);
        assertThat(run.spilledRecords()).isLessThan(records.size() * 5L / 4);
    }

    enum Visit {
        BACKWARDS(-1),
        EACH_CLOSED_EARLY(1),
        EVERY_THIRD(3),
        EVERY_SEVENTEENTH(17),
        EVERY_SEVENTEENTH_BACKWARDS(-17);

        final int step;

        Visit(int step) {
            this.step = step;
        }
    }

    /** Opening the runs is what costs, and it cannot be done without allocating. */
    @ParameterizedTest
    @EnumSource
    void manySmallPartitionsAreNotOpenedOneByOne(Visit visit) {
        int partitions = 30_000;
        List<Rec> records = Sorts.numbered(4 * partitions, 100, partitions);
        Map<Integer, List<Rec>> expected =
                Sorts.listSort(records).stream().collect(Collectors.groupingBy(Rec::partition));
        try (MapOutputBuffer buffer =
                Sorts.unsigned(SMALL.threads(1)).partitions(partitions).open()) {
            Sorts.collect(buffer, records);
            MapOutput output = buffer.flush();
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int i = Math.abs(visit.step) - 1; i < partitions; i += Math.abs(visit.step)) {
                int partition = visit.step < 0 ? partitions - 1 - i : i;
                List<Rec> wanted = expected.getOrDefault(partition, List.of());
                if (visit == Visit.EACH_CLOSED_EARLY) {
                    wanted = wanted.subList(0, Math.min(1, wanted.size()));
                }
                List<Rec> read = new ArrayList<>();
                try (RecordCursor cursor = output.partition(partition)) {
                    while ((visit != Visit.EACH_CLOSED_EARLY || read.isEmpty()) && cursor.next()) {
                        read.add(new Rec(partition, Sorts.bytes(cursor.key()), Sorts.bytes(cursor.value())));
                    }
                }
                if (!read.equals(wanted)) {
                    Sorts.assertSame(read, wanted, partition);
                }
            }
            assertThat((THREADS.getCurrentThreadAllocatedBytes() - before) / partitions)
                    .isLessThan(2000);
            assertThat(buffer.statistics().spills()).isGreaterThan(3);
        }
    }

    /** The usual memory, with a count of the words that are read from it. */
    private static final class CountedMemory extends Memory {
        private final Memory real;
        private final AtomicLong reads;

        CountedMemory(long bytes, AtomicLong reads) {
            real = OffHeap.CURRENT.allocate(bytes);
            real.extend(bytes);
            this.reads = reads;
        }

        @Override
        public long getLong(long offset) {
            reads.setPlain(reads.getPlain() + 1);
            return real.getLong(offset);
        }

        @Override
        public long getSecondLong(long offset) {
            return real.getSecondLong(offset);
        }

        @Override
        public int touch(long[] offsets, int count) {
            return real.touch(offsets, count);
        }

        @Override
        public void putLongs(long offset, long first, long second) {
            real.putLongs(offset, first, second);
        }

        @Override
        public void copyFrom(byte[] source, int from, long offset, int length) {
            real.copyFrom(source, from, offset, length);
        }

        @Override
        public void copyTo(long offset, byte[] target, int to, int length) {
            real.copyTo(offset, target, to, length);
        }

        @Override
        public void free() {
            real.free();
        }
    }
}

package io.ringsort.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.RawComparator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Partitions that are read in order are merged by two threads, through the part of the ring that is left over. */
class SharedMergeTest {
    private static final SortSettings SETTINGS =
            SortSettings.defaults().sortMb(4).threads(2);

    /** The counts leave the last segment at different places in the ring. A slow reader lets the spool fill and wrap. */
    @ParameterizedTest
    @CsvSource({"70000, 16, 0", "77000, 16, 2", "84000, 100, 0", "91000, 33, 2", "98000, 9, 0", "105000, 3000, 0"})
    void handsOutEveryPartitionInOrder(int count, int partitions, int pauseMillis) {
        List<Rec> records = records(count, partitions);
        List<Rec> sorted = new ArrayList<>();
        try (MapOutputBuffer buffer =
                Sorts.unsigned(SETTINGS).partitions(partitions).open()) {
            Sorts.collect(buffer, records);
            MapOutput output = buffer.flush();
            for (int partition = 0; partition < partitions; partition++) {
                sorted.addAll(Sorts.read(output, partition));
                LockSupport.parkNanos(pauseMillis * 1_000_000L);
            }

            Sorts.assertSame(sorted, Sorts.listSort(records), buffer.statistics());
            assertThat(buffer.statistics().spills()).isGreaterThan(1);
        }
    }

    @Test
    void aFailureInTheOtherThreadReachesTheReader() {
        RuntimeException failure = new ArithmeticException("in the worker");
        Thread reader = Thread.currentThread();
        AtomicBoolean reading = new AtomicBoolean();
        AtomicBoolean thrown = new AtomicBoolean();
        RawComparator order = (left, right) -> {
            if (reading.get() && Thread.currentThread() != reader) {
                thrown.set(true);
                throw failure;
            }
            while (reading.get() && !thrown.get()) {
                Thread.yield();
            }
            return Sorts.OPAQUE.compare(left, right);
        };
        try (MapOutputBuffer buffer =
                MapOutputBuffer.builder(order).partitions(16).settings(SETTINGS).open()) {
            Sorts.collect(buffer, records(70_000, 16));
            MapOutput output = buffer.flush();
            reading.set(true);

            assertThatThrownBy(() -> {
                        for (int partition = 0; partition < 16; partition++) {
                            Sorts.read(output, partition);
                        }
                    })
                    .isSameAs(failure);
        }
    }

    private static List<Rec> records(int count, int partitions) {
        Random random = new Random(count);
        List<Rec> records = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            byte[] value = Arrays.copyOf(Sorts.intBytes(i), 4 + random.nextInt(200));
            records.add(new Rec(random.nextInt(partitions), KeyShape.bytes(random, 2), value));
        }
        return records;
    }
}

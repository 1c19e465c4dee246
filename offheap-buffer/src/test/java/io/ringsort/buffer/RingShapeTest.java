package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Spills;
import io.ringsort.codec.RawComparators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Records of awkward sizes, at awkward places in the ring. */
class RingShapeTest {
    private static final int CAPACITY = 1 << 20;
    private static final byte[] EMPTY = {};

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"0.01, 1", "0.01, 2", "0.8, 1", "0.8, 2", "1.0, 1", "1.0, 2"})
    void recordsOfEveryShortLengthSurviveManyLaps(double spillPercent, int threads) {
        List<Rec> records = new ArrayList<>();
        for (int i = 0; i < 68 * 68 * 12; i++) {
            records.add(new Rec(i % 3, KeyShape.bytes(random, i % 68), KeyShape.bytes(random, i / 68 % 68)));
        }
        Collections.shuffle(records, random);

        SortStatistics statistics =
                Sorts.checkUnsigned(SMALL.spillPercent(spillPercent).threads(threads), 3, records);

        assertThat(statistics.bytes()).isGreaterThan(3L * CAPACITY);
    }

    /** A filler moves the small records after it along, a byte at a time, until each has met the ring's end. */
    @ParameterizedTest
    @ValueSource(doubles = {0.0001, 0.8, 1.0})
    void recordsMeetTheRingsEndAtEveryOffset(double spillPercent) {
        byte[] filler = KeyShape.bytes(random, CAPACITY);
        for (int room = 0; room < 200; room++) {
            List<Rec> records = new ArrayList<>();
            records.add(new Rec(0, EMPTY, Arrays.copyOf(filler, CAPACITY - room)));
            for (int i = 0; i < 6; i++) {
                records.add(new Rec(0, KeyShape.bytes(random, (room + i) % 68), KeyShape.bytes(random, 67 - 13 * i)));
            }
            Sorts.checkUnsigned(SMALL.spillPercent(spillPercent), 1, records);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {CAPACITY - 1, CAPACITY, CAPACITY + 1, 3 * CAPACITY})
    void oversizedKeysAndValuesKeepTheirPlace(int size) {
        byte[] large = KeyShape.bytes(random, size);
        for (boolean inKey : new boolean[] {true, false}) {
            List<Rec> records = Sorts.numbered(10_000, 20, 3);
            for (int at : new int[] {10_000, 5000, 0}) {
                byte[] value = inKey ? Sorts.intBytes(at) : KeyShape.bytes(random, size);
                records.add(at, new Rec(1, inKey ? large : Sorts.intBytes(7), value));
            }
            List<Rec> expected = Sorts.listSort(records);

            Sorts.check(Sorts.unsigned(SMALL), 3, records, expected);
            Sorts.check(Sorts.unsigned(SMALL.sortFactor(2).compress(true).encrypt(true)), 3, records, expected);
            Sorts.check(MapOutputBuffer.builder(Sorts.OPAQUE).settings(SMALL), 3, records, expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 50})
    void recordThatTriggersASpillComesOutOnce(int spills) {
        List<Rec> ascending = IntStream.range(0, 200_000)
                .mapToObj(id -> new Rec(0, Sorts.intBytes(id), EMPTY))
                .toList();
        List<Rec> shuffled = new ArrayList<>(ascending);
        Collections.shuffle(shuffled, random);

        Spills.exactly(
                spills,
                SMALL.sortMb(16),
                settings -> Sorts.check(
                                MapOutputBuffer.builder(RawComparators.INT).settings(settings), 1, shuffled, ascending)
                        .spills());
    }

    @Test
    void spillsFollowTheBytesWhenRecordSizesChange() {
        int million = 1_000_000;
        List<Rec> large = IntStream.range(0, 10)
                .mapToObj(i -> new Rec(1, new byte[] {(byte) -i}, KeyShape.bytes(random, 900 << 10)))
                .toList();
        try (MapOutputBuffer buffer =
                Sorts.unsigned(SMALL.sortMb(2)).partitions(3).open()) {
            Sorts.collect(buffer, large.subList(0, 5));
            UnsafeBuffer empty = new UnsafeBuffer(EMPTY);
            for (int i = 0; i < million; i++) {
                UnsafeBuffer id = new UnsafeBuffer(Sorts.intBytes((int) (7919L * i % million)));
                buffer.collect(id, id, 0);
            }
            Sorts.collect(buffer, large.subList(5, 10));
            for (int i = 0; i < million; i++) {
                buffer.collect(empty, empty, 2);
            }
            MapOutput output = buffer.flush();

            int inPlace = 0;
            for (RecordCursor ids = output.partition(0); ids.next(); inPlace++) {
                if (Sorts.asInt(ids.key()) != inPlace || Sorts.asInt(ids.value()) != inPlace) {
                    break;
                }
            }
            assertThat(inPlace).isEqualTo(million);
            Sorts.assertSame(Sorts.read(output, 1), Sorts.listSort(large), "large records");
            Sorts.assertSame(Sorts.read(output, 2), Collections.nCopies(million, new Rec(2, EMPTY, EMPTY)), "empty");
            // 17 MB of records and 32 bytes of entries for each are about 50 times the 1.6 MiB at which a spill starts.
            assertThat(buffer.statistics().spills()).isBetween(10L, 70L);
        }
    }

    @Test
    void tinyInputTouchesLittleMemoryAndNoDisk() {
        SortStatistics statistics = Sorts.checkUnsigned(SortSettings.defaults(), 4, Sorts.numbered(100, 100, 4));

        assertThat(statistics.peakDiskBytes()).isZero();
        assertThat(statistics.peakNativeBytes()).isBetween(1L, 1L << 20);
    }
}

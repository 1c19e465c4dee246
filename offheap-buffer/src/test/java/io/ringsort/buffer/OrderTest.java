package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Spills;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sort and the merge agree on the order, and on ties, however often the ring spills. */
class OrderTest {
    private static final int FACTOR = 3;

    private final Random random = new Random(5);

    /** With the tiny {@code spillper} each record is a run, so only the merge compares. */
    @ParameterizedTest
    @CsvSource({"1.0, 1", "1.0, 60", "0.05, 60", "0.000001, 1"})
    void bytesAreUnsignedAndAPrefixSortsFirst(double spillPercent, int copies) {
        List<Rec> records = new ArrayList<>();
        for (int prefix : new int[] {0, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}) {
            for (String shared : List.of("00", "61", "ff")) {
                for (String tail : List.of("", "00", "0000", "7f", "80", "ff")) {
                    byte[] key = HexFormat.of().parseHex(shared.repeat(prefix) + tail);
                    for (int copy = 0; copy < copies; copy++) {
                        records.add(new Rec(0, key, Sorts.intBytes(records.size())));
                    }
                }
            }
        }
        Collections.shuffle(records, random);
        SortSettings settings = SMALL.spillPercent(spillPercent);
        Comparator<byte[]> ascending = Arrays::compareUnsigned;

        Sorts.checkUnsigned(settings, 1, records);
        Sorts.check(
                MapOutputBuffer.builder(RawComparators.UNSIGNED.reversed()).settings(settings),
                1,
                records,
                Sorts.listSort(records, ascending.reversed()));
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void equalKeysKeepTheirOrderThroughUnequalMerges(boolean opaque, boolean reversed) {
        List<Rec> records = new ArrayList<>();
        while (records.size() < 30_000) {
            int valueBytes = 4 + random.nextInt(4) * random.nextInt(100);
            for (int left = random.nextInt(2000); left > 0; left--) {
                byte[] arrival = Arrays.copyOf(Sorts.intBytes(records.size()), valueBytes);
                records.add(new Rec(0, new byte[] {(byte) random.nextInt(3)}, arrival));
            }
        }
        RawComparator order = opaque ? Sorts.OPAQUE : RawComparators.UNSIGNED;
        List<Rec> expected = Sorts.listSort(records, Comparator.comparingInt(key -> reversed ? -key[0] : key[0]));

        Spills.exactly(25, SMALL.sortMb(4).sortFactor(FACTOR), settings -> {
            SortStatistics statistics = Sorts.check(
                    MapOutputBuffer.builder(reversed ? order.reversed() : order).settings(settings),
                    1,
                    records,
                    expected);
            assertThat(statistics.spills() < 25 || statistics.mergePasses() >= 3)
                    .isTrue();
            return statistics.spills();
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, FACTOR + 1})
    void foldAndOrderApplyAtEverySpillCount(int spills) {
        List<Rec> records = Sorts.numbered(20_000, 9000, 2);
        Comparator<byte[]> descending = (left, right) -> Arrays.compareUnsigned(right, left);
        List<Rec> expected = Sorts.listFold(Sorts.listSort(records, descending), descending, Sorts.CONCATENATE);

        for (RawComparator order : List.of(RawComparators.INT, Sorts.OPAQUE)) {
            MapOutputBuffer.Builder builder =
                    MapOutputBuffer.builder(order.reversed()).combine(Sorts.raw(Sorts.CONCATENATE));
            Spills.exactly(
                    spills,
                    SMALL.sortMb(2).sortFactor(FACTOR),
                    settings -> Sorts.check(builder.settings(settings), 2, records, expected)
                            .spills());
        }
    }
}

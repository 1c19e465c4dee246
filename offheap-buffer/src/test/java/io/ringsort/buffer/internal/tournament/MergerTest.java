package io.ringsort.buffer.internal.tournament;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.buffer.testing.Stages.Row;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergerTest {
    private static final RawComparator OPAQUE = (left, right) -> left.getStringWithoutLengthAscii(0, left.capacity())
            .compareTo(right.getStringWithoutLengthAscii(0, right.capacity()));

    @ParameterizedTest(name = "{0} sources, {1} keys, {2} records in a block")
    @CsvSource({"1, 100, 7", "2, 1, 500", "3, 40, 1", "17, 100000, 100", "64, 500, 65"})
    void equalKeysComeFromTheEarlierSourceFirst(int sources, int keys, int perBlock) {
        List<List<Row>> inputs = IntStream.range(0, sources)
                .mapToObj(source -> Stages.sorted(Stages.rows(source, source % 5 == 4 ? 0 : 900, keys, 3)))
                .toList();
        List<Row> expected = Stages.sorted(inputs.stream().flatMap(List::stream).toList());

        for (KeyOrder order : List.of(WordOrder.UNSIGNED, KeyOrder.of(OPAQUE))) {
            List<BlockSource> lanes =
                    inputs.stream().map(rows -> Stages.source(rows, perBlock)).toList();
            assertThat(Stages.drain(new Merger(lanes, order, new BlockPool()))).isEqualTo(expected);
        }
    }
}

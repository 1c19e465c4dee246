package io.ringsort.buffer.internal.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.memory.OffHeap;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.CapacityLender;
import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.spi.FirstValueFold;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.buffer.testing.Stages.Row;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.WordOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregatorTest {
    private static final int FRAME = 500;
    private static final long LENDABLE = 8 << 20;

    private final List<Row> passed = new ArrayList<>();
    private final Meter meter = Stages.meter();
    private final Ledger ledger = new Ledger(meter);
    private final Loans loans = new Loans();
    private int reachedRing;

    private static final class Loans implements CapacityLender {
        long lent;
        long most;

        @Override
        public long lendable() {
            return LENDABLE - lent;
        }

        @Override
        public boolean tryLend(long bytes) {
            assertThat(bytes).isLessThanOrEqualTo(lendable());
            lent += bytes;
            most = Math.max(most, lent);
            return true;
        }

        @Override
        public void takeBack(long bytes, boolean now) {
            lent -= bytes;
        }
    }

    /** Keeps the start of the earliest value and the end of the latest, so order shows, and lengths may change. */
    private static final class FirstAndLast implements Fold {
        private String value;

        static String fold(String earlier, String later) {
            return earlier.substring(0, earlier.indexOf('-')) + later.substring(later.indexOf('-'));
        }

        @Override
        public void start(RecordView first) {
            value = Stages.row(0, first).value();
        }

        @Override
        public void add(RecordView next) {
            value = fold(value, Stages.row(0, next).value());
        }

        @Override
        public void finish(ByteSink out) {
            out.write(value.getBytes(ISO_8859_1));
        }
    }

    private void run(List<Row> rows, Supplier<Fold> folds, boolean flushEachFrame) {
        Trailer trailer = Trailer.of(2);
        FrameSink ring = (frame, offset, length, count) -> {
            RecordView record = new RecordView();
            for (int at = offset; at < offset + length; at = record.end() + trailer.bytes()) {
                record.wrap(frame, at);
                passed.add(Stages.row(trailer.partition(Bytes.getLong(frame, record.end())), record));
            }
            reachedRing += count;
        };
        Reduction reduction = new Reduction(WordOrder.UNSIGNED, folds, null);
        try (Tables tables = new Tables(reduction, trailer, loans, OffHeap.CURRENT::allocate, ledger, meter)) {
            Aggregator table = tables.newAggregator(ring, 20_000);
            for (int from = 0; from < rows.size(); from += FRAME) {
                ByteSink frame = Stages.frame(rows.subList(from, from + FRAME - 1), trailer);
                table.append(frame.array(), frame.length(), FRAME - 1);
                frame = Stages.frame(List.of(rows.get(from + FRAME - 1)), trailer);
                table.appendLarge(frame.array(), 0, frame.length());
                if (flushEachFrame) {
                    table.flush();
                }
            }
            table.finish();
            assertThat(loans.lent).isZero();
        }
        ledger.take(rows.size());
        ledger.handOn(passed.size());
        ledger.settle("the table");
    }

    private static List<Row> rows(int count, int keys, IntFunction<String> values) {
        List<Row> rows = new ArrayList<>();
        for (Row row : Stages.rows(keys, count, keys, 2)) {
            rows.add(new Row(row.partition(), row.key(), values.apply(rows.size())));
        }
        return rows;
    }

    private static Map<String, String> folded(List<Row> rows, BinaryOperator<String> fold) {
        return rows.stream().collect(Collectors.toMap(row -> row.partition() + row.key(), Row::value, fold));
    }

    @ParameterizedTest(name = "{0} keys, values of {1} digits")
    @CsvSource({
        "50, 3, 2500",
        "1500, 3, 6000",
        "1500, 6, 6000",
        "10000, 3, 25000",
        "10000, 0, 150000",
        "90000, 6, 200000"
    })
    void whatPassesFoldsToTheSameAsWhatCameIn(int keys, int digits, int mostPassed) {
        List<Row> rows = rows(
                200_000,
                keys,
                i -> digits == 0
                        ? "1".repeat(i % 3) + "-" + i % 1117
                        : Integer.toString(1_000_000 + i).substring(7 - digits).replaceAll(".+", "$0-$0"));

        run(rows, FirstAndLast::new, false);

        assertThat(folded(passed, FirstAndLast::fold).equals(folded(rows, FirstAndLast::fold)))
                .isTrue();
        assertThat(reachedRing).isLessThanOrEqualTo(mostPassed);
    }

    @Test
    void keysThatNeverRepeatBorrowNothingAndMostlyPassInTheirOrder() {
        List<Row> rows = rows(100_000, 2_000_000_000, i -> "a-b");

        run(rows, FirstAndLast::new, false);

        assertThat(loans.most).isZero();
        assertThat(IntStream.range(0, passed.size())
                        .filter(i -> passed.get(i).equals(rows.get(i)))
                        .count())
                .isGreaterThan(90_000);
    }

    @Test
    void tableThatStopsPayingIsGivenBack() {
        List<Row> rows = rows(100_000, 5000, i -> "a-b");
        rows.addAll(rows(300_000, 2_000_000_000, i -> "a-b"));
        rows.add(new Row(0, "last", "a-b"));
        rows.remove(0);

        run(rows, FirstAndLast::new, false);

        assertThat(loans.most).isPositive();
        assertThat(passed.get(passed.size() - 1).key())
                .as("nothing was held to the end")
                .isEqualTo("last");
    }

    @Test
    void repeatsOfAFirstValueAreDroppedEvenAfterThatHasMovedOn() {
        List<Row> rows = Stages.rows(4, 20_000, 200, 2);

        run(rows, FirstValueFold::new, true);

        assertThat(passed).hasSizeLessThan(2000);
        assertThat(folded(passed, (first, later) -> first)).isEqualTo(folded(rows, (first, later) -> first));
    }
}

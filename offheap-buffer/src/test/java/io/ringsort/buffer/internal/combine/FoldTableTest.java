package io.ringsort.buffer.internal.combine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.buffer.testing.Stages.Row;
import io.ringsort.codec.internal.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldTableTest {
    private final List<Row> passed = new ArrayList<>();
    private final Ledger ledger = new Ledger(Stages.meter());

    /** Keeps the first three characters of the earliest value and the last three of the latest, so order shows. */
    private static final class FirstAndLast implements Fold {
        private String value;

        static String fold(String earlier, String later) {
            return earlier.substring(0, 3) + later.substring(later.length() - 3);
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

    private void pass(byte[] frame, int offset, int length, int count) {
        RecordView record = new RecordView();
        for (int at = offset; at < offset + length; at = record.end() + 1) {
            record.wrap(frame, at);
            passed.add(Stages.row(frame[record.end()], record));
        }
        ledger.handOn(count);
    }

    private void run(List<Row> rows, Fold fold, long maxCharge, boolean flushEachFrame) {
        FoldTable table = new FoldTable(this::pass, fold, 1, maxCharge, ledger);
        for (int from = 0; from < rows.size(); from += 500) {
            ByteSink frame = Stages.frame(rows.subList(from, from + 500));
            table.append(frame.array(), frame.length(), 500);
            if (flushEachFrame) {
                table.flush();
            }
        }
        table.flush();
        ledger.take(rows.size());
        ledger.settle("the table");
    }

    private static Map<String, String> folded(List<Row> rows, BinaryOperator<String> fold) {
        return rows.stream().collect(Collectors.toMap(row -> row.partition() + row.key(), Row::value, fold));
    }

    @ParameterizedTest(name = "{0} keys in a table of {1}")
    @CsvSource({"50, 1000000, 100", "1500, 1000000, 8000", "5000, 20000, 60000", "100000000, 1000000, 60000"})
    void whatPassesFoldsToTheSameAsWhatCameIn(int keys, long maxCharge, int mostPassed) {
        List<Row> rows = new ArrayList<>();
        for (Row row : Stages.rows(3, 60_000, keys, 2)) {
            rows.add(new Row(row.partition(), row.key(), Integer.toString(100_000 + rows.size())));
        }
        run(rows, new FirstAndLast(), maxCharge, false);

        assertThat(folded(passed, FirstAndLast::fold).equals(folded(rows, FirstAndLast::fold)))
                .isTrue();
        assertThat(passed.size()).isLessThanOrEqualTo(mostPassed);
    }

    @Test
    void repeatsOfAFirstValueAreDroppedEvenAfterThatHasMovedOn() {
        List<Row> rows = Stages.rows(4, 20_000, 200, 2);
        run(rows, new FirstValueFold(), 1 << 20, true);

        assertThat(passed).hasSize(400);
        assertThat(folded(passed, (first, later) -> later)).isEqualTo(folded(rows, (first, later) -> first));
    }
}

package io.ringsort.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.RecordFile;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Release 1.1.0 saved these records into the stored file. Never write it again. */
class ReleasedRecordFileTest {
    private static final Path STORED = Path.of("src/test/resources/1.1.0/invoices.rsf");

    record Customer(String name, DayOfWeek closed) {}

    record Invoice(
            long id,
            Customer customer,
            LocalDate day,
            BigDecimal amount,
            List<String> tags,
            Map<String, Integer> items,
            Optional<String> note) {}

    private static final Codec<Invoice> INVOICES = Codecs.recordBuilder(Invoice.class)
            .nullable("customer")
            .orderBy("id")
            .build();

    private static List<Invoice> invoices(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> i % 5 == 4
                        ? new Invoice(i, null, null, null, null, null, null)
                        : new Invoice(
                                i,
                                new Customer("\u4e2d" + i % 7, DayOfWeek.of(1 + i % 7)),
                                LocalDate.ofEpochDay(20_000 + i % 3),
                                BigDecimal.valueOf(i % 10 - 5, 2),
                                List.of("paid", "by card"),
                                Map.of("tea", i % 4),
                                i % 2 == 0 ? Optional.empty() : Optional.of("late")))
                .toList();
    }

    @Test
    void aFileOfSeveralCompressedBlocksOpens() {
        RecordFile<Invoice> file = RecordFile.open(STORED, INVOICES);

        assertThat(file.size()).isEqualTo(1000);
        assertThat(file).containsExactlyElementsOf(invoices(1000));
    }
}

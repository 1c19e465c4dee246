package io.ringsort.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.Sorter;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.stream.Stream;

public class SortPayments {
    record Payment(String payee, LocalDate day, BigDecimal amount) {}

    static void print(Stream<Payment> payments, PrintStream out) {
        var order = SortOrder.by(Payment::day).thenByDescending(Payment::amount);
        try (var sorter =
                Sorter.of(Codecs.ofRecord(Payment.class)).sortComparator(order).open()) {
            payments.forEach(sorter::add);
            sorter.sorted().forEach(out::println);
        }
    }

    public static void main(String[] args) throws IOException {
        try (PrintStream out = new PrintStream(args[1], UTF_8)) {
            print(
                    Stream.of(
                            new Payment("rent", LocalDate.of(2026, 3, 1), new BigDecimal("900.00")),
                            new Payment("refund", LocalDate.of(2026, 2, 27), new BigDecimal("-15")),
                            new Payment(null, LocalDate.of(2026, 2, 27), new BigDecimal("4.5"))),
                    out);
        }
    }
}

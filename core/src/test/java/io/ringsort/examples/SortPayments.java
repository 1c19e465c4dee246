package io.ringsort.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.KeySorter;
import io.ringsort.Sorter;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Stream;

public class SortPayments {
    static class Payment {
        String payee;
        LocalDate day;
        BigDecimal amount;
    }

    static void sort(Stream<Payment> payments, Consumer<Payment> out) {
        Comparator<Payment> order =
                Comparator.comparing((Payment payment) -> payment.day).thenComparing(payment -> payment.amount);
        try (KeySorter<Payment> sorter =
                Sorter.of(Payment.class).sortComparator(order).open()) {
            payments.forEach(sorter::add);
            sorter.sorted().forEach(out);
        }
    }

    private static Payment payment(String payee, String day, String amount) {
        Payment payment = new Payment();
        payment.payee = payee;
        payment.day = LocalDate.parse(day);
        payment.amount = new BigDecimal(amount);
        return payment;
    }

    public static void main(String[] args) throws IOException {
        try (PrintStream out = new PrintStream(args[1], UTF_8)) {
            sort(
                    Stream.of(
                            payment("rent", "2026-03-01", "900.00"),
                            payment(null, "2026-02-27", "4.5"),
                            payment("refund", "2026-02-27", "-15")),
                    payment -> out.println(payment.day + " " + payment.amount + " " + payment.payee));
        }
    }
}

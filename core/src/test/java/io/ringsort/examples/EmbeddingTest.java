package io.ringsort.examples;

import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.Joined;
import io.ringsort.KeySorter;
import io.ringsort.RecordFile;
import io.ringsort.SortedKeys;
import io.ringsort.SortedRecords;
import io.ringsort.Sorter;
import io.ringsort.buffer.MapOutput;
import io.ringsort.buffer.MapOutputBuffer;
import io.ringsort.buffer.RecordCursor;
import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.text.Collator;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/embedding.md. */
class EmbeddingTest {
    static class Customer {
        private String city;
        private LocalDate joined;

        Customer(String city, LocalDate joined) {
            this.city = city;
            this.joined = joined;
        }

        String getCity() {
            return city;
        }

        LocalDate getJoined() {
            return joined;
        }
    }

    record Invoice(long id, String customer, LocalDate day, BigDecimal amount, List<String> tags) {}

    private static final LocalDate DAY = LocalDate.of(2026, 3, 1);

    private final List<Invoice> invoices = List.of(
            new Invoice(1, "b", DAY, new BigDecimal("2.50"), List.of()),
            new Invoice(2, null, DAY, new BigDecimal("-1"), List.of("credit")),
            new Invoice(3, "b", DAY.plusDays(1), new BigDecimal("10"), null),
            new Invoice(4, "a", DAY.minusDays(1), new BigDecimal("2.5"), List.of()));

    private final List<String> report = new ArrayList<>();

    @Test
    void sortsObjects() {
        List<Customer> customers =
                List.of(new Customer("Oslo", DAY), new Customer("Bern", DAY), new Customer("Oslo", DAY.plusDays(1)));

        Comparator<Customer> order = comparing(Customer::getCity).thenComparing(Customer::getJoined, reverseOrder());
        try (KeySorter<Customer> sorter =
                Sorter.of(Customer.class).sortComparator(order).open()) {
            customers.forEach(sorter::add);
            SortedKeys<Customer> sorted = sorter.sorted();
            for (Customer customer : sorted) {
                report.add(customer.getCity() + " " + customer.getJoined());
            }
        }

        assertThat(report).containsExactly("Bern 2026-03-01", "Oslo 2026-03-02", "Oslo 2026-03-01");
    }

    @Test
    void keepsAResultAndMergesIt(@TempDir Path directory) {
        Path file = directory.resolve("invoices.rsf");
        List<Invoice> today = List.of(new Invoice(5, "c", DAY, BigDecimal.ONE, null));

        KeySorter.Builder<Invoice> byDay = Sorter.of(Invoice.class).sortComparator(comparing(Invoice::day));
        try (KeySorter<Invoice> sorter = byDay.open()) {
            invoices.forEach(sorter::add);
            sorter.sorted().saveTo(file);
        }

        RecordFile<Invoice> earlier = RecordFile.open(file, Invoice.class);
        try (Stream<Invoice> all = byDay.merge(List.of(earlier, today))) {
            all.forEach(invoice -> report.add("#" + invoice.id()));
        }

        assertThat(report).containsExactly("#4", "#1", "#2", "#5", "#3");
    }

    @Test
    void joins() {
        Map<Long, BigDecimal> payments = Map.of(3L, BigDecimal.TEN, 9L, BigDecimal.ONE);

        SortedRecords<Long, Invoice> billed =
                Sorter.of(Codecs.LONG, Codecs.ofClass(Invoice.class)).presorted(invoices, Invoice::id);
        try (Sorter<Long, BigDecimal> paid =
                Sorter.of(Codecs.LONG, Codecs.ofClass(BigDecimal.class)).open()) {
            payments.forEach(paid::add);
            try (Stream<Joined<Long, Invoice, BigDecimal>> rows = billed.leftJoin(paid.sorted())) {
                rows.filter(row -> row.right() == null).forEach(row -> report.add("unpaid: " + row.key()));
            }
        }

        assertThat(report).containsExactly("unpaid: 1", "unpaid: 2", "unpaid: 4");
    }

    @Test
    void runsInAServer(@TempDir Path scratch) {
        SortPool pool = SortPool.of(512, 4); // MiB and threads, once for the whole server
        SortSettings settings = SortSettings.defaults().pool(pool).tempDirs(scratch);

        try (KeySorter<Invoice> sorter =
                Sorter.of(Invoice.class).settings(settings).open()) { // in each request
            invoices.forEach(sorter::add);
            sorter.sorted().forEach(invoice -> report.add("#" + invoice.id()));
        }

        assertThat(report).containsExactly("#1", "#2", "#3", "#4");
    }

    @Test
    void storesOtherTypesAndNullBoxes() {
        record Price(Currency currency, Long cents) {}

        Codec<Currency> currencies = Codecs.of(
                Currency.class,
                (currency, out) -> out.writeString(currency.getCurrencyCode()),
                in -> Currency.getInstance(in.readString()));
        Codec<Price> prices = Codecs.recordBuilder(Price.class)
                .with(Currency.class, currencies)
                .nullable("cents")
                .orderBy("-cents")
                .build();

        Price unknown = new Price(Currency.getInstance("CHF"), null);
        Price free = new Price(null, 0L);
        try (var sorted = Sorter.of(prices).sort(Stream.of(unknown, free))) {
            assertThat(sorted.toList()).containsExactly(free, unknown);
        }
    }

    @Test
    void ordersByLanguage() {
        SortOrder<String> german = SortOrder.by(name -> name, Collator.getInstance(Locale.GERMAN));

        try (var sorted = Sorter.of(Codecs.STRING).sortComparator(german).sort(Stream.of("Zoe", "\u00c4ra", "bob"))) {
            assertThat(sorted.toList()).containsExactly("\u00c4ra", "bob", "Zoe");
        }
    }

    @Test
    void takesSeveralProducers() {
        List<List<String>> batches = List.of(List.of("d", "a"), List.of("c"), List.of("b", "e"));

        try (KeySorter<String> sorter = Sorter.of(Codecs.STRING).open()) {
            batches.parallelStream().forEach(batch -> {
                try (KeySorter.Producer<String> producer = sorter.producer()) {
                    batch.forEach(producer::add);
                }
            });
            sorter.sorted().forEach(report::add);
        }

        assertThat(report).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    void partitionsBytes() {
        long[] ids = {5, -2, 4, 1};

        UnsafeBuffer key = new UnsafeBuffer(new byte[Long.BYTES]);
        UnsafeBuffer value = new UnsafeBuffer(new byte[100]);
        try (MapOutputBuffer buffer =
                MapOutputBuffer.builder(RawComparators.LONG).partitions(2).open()) {
            for (long id : ids) {
                key.putLong(0, id, ByteOrder.BIG_ENDIAN);
                buffer.collect(key, value, Math.floorMod(id, 2));
            }
            MapOutput output = buffer.flush();
            for (int partition = 0; partition < 2; partition++) {
                RecordCursor records = output.partition(partition);
                while (records.next()) {
                    report.add(partition + ": " + records.key().getLong(0, ByteOrder.BIG_ENDIAN));
                }
            }
        }

        assertThat(report).containsExactly("0: -2", "0: 4", "1: 1", "1: 5");
    }
}

package io.ringsort.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.RecordFile;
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
    record Invoice(long id, String customer, LocalDate day, BigDecimal amount, List<String> tags) {}

    private static final LocalDate DAY = LocalDate.of(2026, 3, 1);

    private final List<Invoice> invoices = List.of(
            new Invoice(1, "b", DAY, new BigDecimal("2.50"), List.of()),
            new Invoice(2, null, DAY, new BigDecimal("-1"), List.of("credit")),
            new Invoice(3, "b", DAY.plusDays(1), new BigDecimal("10"), null),
            new Invoice(4, "a", DAY.minusDays(1), new BigDecimal("2.5"), List.of()));
    private final Codec<Invoice> codec = Codecs.ofRecord(Invoice.class);
    private final List<String> report = new ArrayList<>();

    @Test
    void sortsObjects() {
        Codec<Invoice> codec = Codecs.ofRecord(Invoice.class);
        SortOrder<Invoice> order = SortOrder.by(Invoice::customer).thenByDescending(Invoice::amount);
        try (var sorter = Sorter.of(codec).sortComparator(order).open()) {
            invoices.forEach(sorter::add);
            for (Invoice invoice : sorter.sorted()) {
                report.add(invoice.customer() + " " + invoice.amount());
            }
        }

        assertThat(report).containsExactly("a 2.5", "b 10", "b 2.50", "null -1");
    }

    @Test
    void keepsTheLatestOfEachKey() {
        var latestFirst = SortOrder.by(Invoice::customer).thenByDescending(Invoice::day);
        try (var sorter = Sorter.of(codec).sortComparator(latestFirst).open()) {
            invoices.forEach(sorter::add);
            for (var customer : sorter.sorted().groups(SortOrder.by(Invoice::customer))) {
                Invoice latest = customer.key();
                report.add(latest.id() + " of " + customer.stream().count());
            }
        }

        assertThat(report).containsExactly("4 of 1", "3 of 2", "2 of 1");
    }

    @Test
    void aggregates() {
        var totals = Sorter.of(Codecs.ofType(LocalDate.class), Codecs.ofType(BigDecimal.class));
        try (var sorter = totals.combine(BigDecimal::add).open()) {
            invoices.forEach(invoice -> sorter.add(invoice.day(), invoice.amount()));
            sorter.sorted().forEach((day, total) -> report.add(day + " " + total));
        }

        assertThat(report).containsExactly("2026-02-28 2.5", "2026-03-01 1.50", "2026-03-02 10");
    }

    @Test
    void takesTheTopN() {
        var largest = Sorter.of(codec).sortComparator(SortOrder.byDescending(Invoice::amount));
        try (Stream<Invoice> top = largest.limit(3).sort(invoices.parallelStream())) {
            top.forEach(invoice -> report.add("#" + invoice.id()));
        }

        assertThat(report).containsExactly("#3", "#1", "#4");
    }

    @Test
    void keepsAResultAndMergesIt(@TempDir Path directory) {
        Path file = directory.resolve("invoices.rsf");
        List<Invoice> today = List.of(new Invoice(5, "c", DAY, BigDecimal.ONE, null));

        var byDay = Sorter.of(codec).sortComparator(SortOrder.by(Invoice::day));
        try (var sorter = byDay.open()) {
            invoices.forEach(sorter::add);
            sorter.sorted().saveTo(file);
        }

        RecordFile<Invoice> earlier = RecordFile.open(file, codec);
        try (Stream<Invoice> all = byDay.merge(List.of(earlier, today))) {
            all.forEach(invoice -> report.add("#" + invoice.id()));
        }

        assertThat(report).containsExactly("#4", "#1", "#2", "#5", "#3");
    }

    @Test
    void joins() {
        Map<Long, BigDecimal> payments = Map.of(3L, BigDecimal.TEN, 9L, BigDecimal.ONE);

        try (var billed = Sorter.of(Codecs.LONG, codec).open();
                var paid =
                        Sorter.of(Codecs.LONG, Codecs.ofType(BigDecimal.class)).open()) {
            invoices.forEach(invoice -> billed.add(invoice.id(), invoice));
            payments.forEach(paid::add);
            billed.sorted()
                    .leftJoin(paid.sorted())
                    .filter(row -> row.right() == null)
                    .forEach(row -> report.add("unpaid: " + row.left().id()));
        }

        assertThat(report).containsExactly("unpaid: 1", "unpaid: 2", "unpaid: 4");
    }

    @Test
    void runsInAServer(@TempDir Path scratch) {
        SortPool pool = SortPool.of(512, 4); // MiB and threads, once for the whole server
        SortSettings settings = SortSettings.defaults().pool(pool).tempDirs(scratch);

        try (var sorter = Sorter.of(codec).settings(settings).open()) { // in each request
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

        try (var sorter = Sorter.of(Codecs.STRING).open()) {
            batches.parallelStream().forEach(batch -> {
                try (var producer = sorter.producer()) {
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
        try (var buffer =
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

package io.ringsort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.RecordCodecBuilder;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Values of the JDK's types, alone and as components, come back equal and sort as {@code List.sort} has them. */
@ExtendWith(LeakCheck.class)
class RealRecordsTest {
    private static final Comparator<String> BY_CODE_POINT =
            comparing(text -> text.codePoints().toArray(), Arrays::compare);

    private record Line(Integer quantity, Optional<BigDecimal> price) {}

    private record Pair<A, B>(A first, B second) {}

    private record Invoice(
            long id,
            String customer,
            Set<ZoneId> zones,
            LocalDate day,
            BigDecimal amount,
            Awkward.Colour colour,
            Period terms,
            List<String> tags,
            Map<String, List<? extends Line>> lines,
            Pair<UUID, Pair<String, Instant>> origin,
            Line first,
            Currency currency) {}

    private static final Codec<Currency> CURRENCIES = Codecs.<Currency>of(
                    Currency.class,
                    (currency, out) -> out.write(currency.getCurrencyCode().getBytes(StandardCharsets.US_ASCII)),
                    in -> {
                        byte[] code = new byte[in.remaining()];
                        in.readFully(code);
                        return Currency.getInstance(new String(code, StandardCharsets.US_ASCII));
                    })
            .orderedBy(RawComparators.UNSIGNED);

    private final Awkward values = new Awkward(9);

    private static RecordCodecBuilder<Invoice> invoices() {
        return Codecs.recordBuilder(Invoice.class)
                .nullable("first", "first.quantity", "lines.quantity")
                .with(Currency.class, CURRENCIES);
    }

    private Line line() {
        return new Line(
                values.orNull(() -> (int) values.whole() % 3),
                values.orNull(() -> Optional.ofNullable(values.orNull(values::decimal))));
    }

    private Invoice invoice() {
        Map<String, List<? extends Line>> lines = new HashMap<>();
        values.some(2, () -> values.orNull(values::text))
                .forEach(key -> lines.put(key, values.orNull(() -> values.some(2, () -> values.orNull(this::line)))));
        return new Invoice(
                values.whole(),
                values.orNull(values::text),
                values.orNull(() -> new HashSet<>(values.some(3, () -> values.orNull(values::zone)))),
                values.orNull(values::date),
                values.orNull(values::decimal),
                values.orNull(() -> values.pick(List.of(Awkward.Colour.values()))),
                values.orNull(() -> Period.of((int) values.whole(), -1, 45)),
                values.orNull(() -> values.some(3, () -> values.orNull(values::text))),
                values.orNull(() -> lines),
                new Pair<>(
                        new UUID(values.whole(), 1),
                        new Pair<>(values.orNull(values::text), values.orNull(values::instant))),
                values.orNull(this::line),
                values.orNull(() -> Currency.getInstance(values.pick(List.of("USD", "EUR", "JPY")))));
    }

    private static <T> List<T> sorted(KeySorter.Builder<T> builder, List<T> input) {
        try (Stream<T> sorted = builder.settings(
                        SortSettings.defaults().sortMb(1).spillPercent(0.1))
                .sort(input.stream())) {
            return sorted.toList();
        }
    }

    static Set<Class<?>> types() {
        return new Awkward(0).ordered().keySet();
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Comparable<T>> void eachTypeIsACodecOfItsOwn(Class<T> type) {
        List<T> input = Stream.generate(values.ordered().get(type))
                .limit(1500)
                .map(type::cast)
                .toList();
        Comparator<T> order = type == String.class ? comparing(Object::toString, BY_CODE_POINT) : naturalOrder();
        Codec<T> codec = Codecs.ofType(type);
        List<T> expected = input.stream().sorted(order).toList();

        assertThat(sorted(Sorter.of(codec), input)).isEqualTo(expected);
        assertThat(sorted(Sorter.of(codec.reversed()), input))
                .isEqualTo(input.stream().sorted(order.reversed()).toList());
        for (int i = 1; i < expected.size(); i++) {
            if (order.compare(expected.get(i - 1), expected.get(i)) == 0) {
                assertThat(codec.hash(expected.get(i)))
                        .as("equal keys meet in a partition")
                        .isEqualTo(codec.hash(expected.get(i - 1)));
            }
        }
    }

    @Test
    void namedComponentsSortWithNullsLastAndAllElseComesBackEqual() {
        List<Invoice> input = Stream.generate(this::invoice).limit(2000).toList();
        Comparator<List<String>> asWords = comparing(
                tags -> tags.toArray(String[]::new),
                (left, right) -> Arrays.compare(left, right, nullsLast(BY_CODE_POINT)));
        Map<List<String>, Comparator<Invoice>> orders = Map.of(
                List.of("-amount", "customer"),
                comparing(Invoice::amount, nullsLast(reverseOrder()))
                        .thenComparing(Invoice::customer, nullsLast(BY_CODE_POINT)),
                List.of("-colour", "day"),
                comparing(Invoice::colour, nullsLast(reverseOrder()))
                        .thenComparing(Invoice::day, nullsLast(naturalOrder())),
                List.of("-currency", "tags"),
                comparing(
                                Invoice::currency,
                                nullsLast(comparing(Currency::getCurrencyCode).reversed()))
                        .thenComparing(Invoice::tags, nullsLast(asWords)));

        orders.forEach((names, oracle) -> {
            Codec<Invoice> codec =
                    invoices().orderBy(names.toArray(String[]::new)).build();
            List<Invoice> expected = input.stream().sorted(oracle).toList();
            assertThat(sorted(Sorter.of(codec), input)).as("%s", names).isEqualTo(expected);
            assertThat(sorted(Sorter.of(codec).limit(30), input))
                    .as("the first of %s", names)
                    .isEqualTo(expected.subList(0, 30));
        });
    }

    @Test
    void arraysOfPrimitivesComeBackAndSortElementByElement() {
        record Samples(int[] counts, double[] levels, byte[] raw, char[] name, boolean[] flags) {}
        List<Samples> input = Stream.generate(() -> new Samples(
                        values.orNull(() -> values.some(3, values::whole).stream()
                                .mapToInt(n -> (int) (n % 2))
                                .toArray()),
                        values.some(2, values::real).stream()
                                .mapToDouble(level -> level)
                                .toArray(),
                        values.orNull(() -> new byte[] {-1, -1, -1, -1}),
                        values.text().toCharArray(),
                        new boolean[] {true, false}))
                .limit(300)
                .toList();
        Function<Samples, String> shown =
                each -> Arrays.deepToString(new Object[] {each.counts, each.levels, each.raw, each.name, each.flags});
        Comparator<Samples> oracle =
                comparing(Samples::counts, nullsLast(Arrays::compare)).thenComparing(Samples::levels, Arrays::compare);

        assertThat(sorted(Sorter.of(Codecs.ofRecord(Samples.class, "counts", "levels")), input))
                .map(shown)
                .isEqualTo(input.stream().sorted(oracle).map(shown).toList());
    }

    @Test
    void collectionsAreCodecsOfTheirOwn() {
        Codec<Map<String, Set<Optional<Currency>>>> maps =
                Codecs.ofMap(Codecs.STRING, Codecs.ofSet(Codecs.ofOptional(CURRENCIES)));
        Map<String, Set<Optional<Currency>>> map =
                Map.of("a", Set.of(Optional.empty(), Optional.of(Currency.getInstance("CHF"))), "", Set.of());
        try (var sorter = Sorter.of(Codecs.ofList(Codecs.VLONG), maps).open()) {
            sorter.add(List.of(1L, 300L), map);
            sorter.add(List.of(1L), Map.of());
            sorter.add(List.of(-5L, 9L), map);

            assertThat(sorter.sorted().stream())
                    .containsExactly(
                            Map.entry(List.of(-5L, 9L), map),
                            Map.entry(List.of(1L), Map.of()),
                            Map.entry(List.of(1L, 300L), map));
        }
    }

    @Test
    void nullThatHasNoRoomIsRefusedWithTheWayToAllowIt() {
        record Order(List<Line> lines) {}
        try (var sorter = Sorter.of(Codecs.ofRecord(Order.class)).open()) {
            assertThatThrownBy(() -> sorter.add(new Order(List.of(new Line(null, null)))))
                    .isInstanceOf(CodecException.class)
                    .hasMessageContaining("Codecs.recordBuilder(Order.class).nullable(\"lines.quantity\")");
            sorter.add(new Order(null));
            assertThat(sorter.sorted()).containsExactly(new Order(null));
        }
    }

    private record Growing<T>(Growing<List<T>> next) {}

    @Test
    void whatCannotBeStoredOrOrderedIsRefusedByName() {
        assertThatThrownBy(() -> Codecs.ofRecord(Invoice.class))
                .hasMessageContainingAll("java.util.Currency", "currency", ".with(");
        assertThatThrownBy(() -> invoices().orderBy("zones").build()).hasMessageContainingAll("zones", "SortOrder");
        assertThatThrownBy(() -> invoices().nullable("id").build())
                .hasMessageContaining("no component id that can be null");
        assertThatThrownBy(() -> Sorter.of(invoices().build()).open()).hasMessageContaining("zones");
        record Holder(Growing<String> growing) {}
        assertThatThrownBy(() -> Codecs.ofRecord(Holder.class)).hasMessageContaining("64 deep");
        record Dated(LocalDate day) {}
        assertThatThrownBy(() -> Codecs.ofRecord(Dated.class).orderedBy(RawComparators.LONG))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void damagedBytesGiveAValueOrACodecException() {
        Codec<Invoice> codec = Codecs.recordBuilder(Invoice.class)
                .nullable("first", "first.quantity", "lines.quantity")
                .with(
                        Currency.class,
                        Codecs.<Currency>of(Currency.class, (currency, out) -> {}, in -> Currency.getInstance("EUR")))
                .build();
        Random random = new Random(10);
        int refused = 0;
        for (int round = 0; round < 5000; round++) {
            ByteSink bytes = new ByteSink();
            bytes.encode(codec, invoice());
            bytes.array()[random.nextInt(bytes.length())] = (byte) random.nextInt();
            try {
                new ByteSource().decode(codec, bytes.array(), 0, bytes.length());
            } catch (CodecException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 4999);
    }
}

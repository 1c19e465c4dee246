package io.ringsort;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Every kind of component that release 1.1.0 could store. Its jars ran {@link #main} to write {@code 1.1.0/components.rsf}. */
record EveryComponent(
        Numbers numbers,
        Times times,
        Pair<Integer, Pair<String, Long>> pair,
        Integer count,
        String string,
        Text text,
        byte[] bytes,
        long[] longs,
        DayOfWeek day,
        Optional<Pair<DayOfWeek, Character>> optional,
        List<Integer> list,
        Map<String, Set<Currency>> map,
        String last) {
    record Numbers(
            boolean z, byte b, Short s, char c, float f, Double d, BigInteger big, BigDecimal decimal, UUID id) {}

    record Times(
            Instant instant,
            Duration duration,
            Period period,
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            OffsetTime offsetTime,
            OffsetDateTime offsetDateTime,
            ZonedDateTime zoned,
            ZoneId zone,
            ZoneOffset offset,
            Year year,
            YearMonth month,
            MonthDay day) {}

    record Pair<A, B>(A first, B second) {}

    static final Codec<Currency> CURRENCIES = Codecs.of(
            Currency.class,
            (currency, out) -> out.writeUTF(currency.getCurrencyCode()),
            in -> Currency.getInstance(in.readUTF()));

    static List<EveryComponent> values() {
        ZonedDateTime then = ZonedDateTime.parse("2020-10-25T02:30:01.5+01:00[Europe/Paris]");
        Numbers numbers = new Numbers(
                true, (byte) -1, (short) -1, 'é', -1, 0.5, BigInteger.TEN, new BigDecimal("-1.50"), new UUID(-1, 2));
        Times times = new Times(
                then.toInstant(),
                Duration.ofMillis(-1),
                Period.of(1, -2, 3),
                then.toLocalDate(),
                then.toLocalTime(),
                then.toLocalDateTime(),
                then.toOffsetDateTime().toOffsetTime(),
                then.toOffsetDateTime(),
                then,
                then.getZone(),
                then.getOffset(),
                Year.from(then),
                YearMonth.from(then),
                MonthDay.from(then));
        Pair<Integer, Pair<String, Long>> pair = new Pair<>(-1, new Pair<>(null, -1L));
        return List.of(
                new EveryComponent(
                        numbers,
                        times,
                        pair,
                        -1,
                        "中",
                        Text.of("text"),
                        new byte[] {-1},
                        new long[] {-1, 2},
                        DayOfWeek.SUNDAY,
                        Optional.of(new Pair<>(DayOfWeek.MONDAY, 'x')),
                        Arrays.asList(-1, null),
                        Map.of("zone", Set.of(Currency.getInstance("CHF"))),
                        "full"),
                new EveryComponent(
                        numbers,
                        null,
                        pair,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        Optional.empty(),
                        null,
                        null,
                        "nulls"));
    }

    public static void main(String[] args) {
        Codec<EveryComponent> codec = Codecs.recordBuilder(EveryComponent.class)
                .nullable("times", "count")
                .with(Currency.class, CURRENCIES)
                .orderBy("last")
                .build();
        try (var sorter = Sorter.of(codec).open()) {
            values().forEach(sorter::add);
            sorter.sorted().saveTo(Path.of(args[0]));
        }
    }
}

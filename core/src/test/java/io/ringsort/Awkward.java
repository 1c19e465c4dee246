package io.ringsort;

import io.ringsort.codec.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded values of each supported type, drawn so that ties, edges and near misses are common. */
final class Awkward {
    enum Colour {
        RED,
        GREEN {},
        BLUE
    }

    private static final List<String> PIECES = List.of(
            "",
            "a",
            "a",
            "b",
            "B",
            "\0",
            "\1",
            "~",
            "\u007f",
            "\u00e9",
            "\u3fff",
            "\u4000",
            "\ue000",
            "\uffff",
            "\ud83d\ude00",
            "common prefix ");
    private static final List<String> ZONES =
            List.of("UTC", "Z", "+01:00", "Europe/Paris", "Europe/Berlin", "America/St_Johns");

    private final Random random;

    Awkward(long seed) {
        random = new Random(seed);
    }

    /** Returns a way to draw each type that has a {@code compareTo}. */
    Map<Class<?>, Supplier<Object>> ordered() {
        Map<Class<?>, Supplier<Object>> all = new LinkedHashMap<>();
        all.put(String.class, this::text);
        all.put(Text.class, () -> Text.of(text()));
        all.put(Long.class, this::whole);
        all.put(Integer.class, () -> (int) whole());
        all.put(Short.class, () -> (short) whole());
        all.put(Byte.class, () -> (byte) whole());
        all.put(Character.class, () -> (char) whole());
        all.put(Boolean.class, random::nextBoolean);
        all.put(Double.class, this::real);
        all.put(Float.class, () -> (float) real());
        all.put(Colour.class, () -> pick(List.of(Colour.values())));
        all.put(BigInteger.class, this::integer);
        all.put(BigDecimal.class, this::decimal);
        all.put(UUID.class, () -> new UUID(whole(), whole()));
        all.put(Instant.class, this::instant);
        all.put(Duration.class, () -> Duration.ofSeconds(whole(), nanos()));
        all.put(LocalDate.class, this::date);
        all.put(LocalTime.class, this::time);
        all.put(LocalDateTime.class, () -> date().atTime(time()));
        all.put(OffsetTime.class, () -> time().atOffset(offset()));
        all.put(OffsetDateTime.class, () -> instant().atOffset(offset()));
        all.put(ZonedDateTime.class, () -> instant().atZone(zone()));
        all.put(ZoneOffset.class, this::offset);
        all.put(Year.class, () -> Year.from(date()));
        all.put(YearMonth.class, () -> YearMonth.from(date()));
        all.put(MonthDay.class, () -> MonthDay.from(date()));
        return all;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    <T> T orNull(Supplier<T> value) {
        return random.nextInt(6) == 0 ? null : value.get();
    }

    <T> List<T> some(int most, Supplier<T> element) {
        return Stream.generate(element).limit(random.nextInt(most + 1)).toList();
    }

    String text() {
        return String.join("", some(3, () -> pick(PIECES)));
    }

    long whole() {
        long edge = pick(List.of(
                0L, 0L, 127L, 256L, 1L << 31, 1L << 56, Long.MAX_VALUE, random.nextLong() >> random.nextInt(64)));
        return (random.nextBoolean() ? edge : -edge) + random.nextInt(-1, 2);
    }

    double real() {
        double edge = pick(List.of(
                0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE, 1.5, Double.longBitsToDouble(whole())));
        return random.nextBoolean() ? edge : -edge;
    }

    BigInteger integer() {
        return BigInteger.valueOf(whole())
                .multiply(BigInteger.TEN.pow(pick(List.of(0, 0, 1, 17, 18, 40))))
                .add(BigInteger.valueOf(random.nextInt(2)));
    }

    BigDecimal decimal() {
        BigDecimal value = new BigDecimal(integer(), pick(List.of(0, 1, 2, -3, 19, 400, -400)));
        return value.setScale(value.scale() + pick(List.of(0, 0, 1, 25)));
    }

    private int nanos() {
        return pick(List.of(0, 0, 1, 999_999_999));
    }

    /** Some lie in the hour that Paris had twice in 2020. */
    Instant instant() {
        long near = pick(List.of(0L, -4_000_000_000L, 1_603_587_600L, -90_000_000_000L));
        return Instant.ofEpochSecond(near + 1800L * random.nextInt(-3, 3), nanos());
    }

    LocalDate date() {
        return pick(List.of(
                LocalDate.MIN,
                LocalDate.MAX,
                LocalDate.ofEpochDay(random.nextInt(-40, 40)),
                LocalDate.ofEpochDay(whole() % 1_000_000)));
    }

    private LocalTime time() {
        return LocalTime.of(pick(List.of(0, 1, 2, 23)), 30 * random.nextInt(2), 0, nanos());
    }

    private ZoneOffset offset() {
        return ZoneOffset.ofTotalSeconds(pick(List.of(0, 3600, -3600, 1800, 64_800, -1)));
    }

    ZoneId zone() {
        return ZoneId.of(pick(ZONES));
    }
}

package io.ringsort.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.chronicle.ChronicleCodecs;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Currency;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesMarshallable;
import net.openhft.chronicle.bytes.BytesOut;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The jars of each release wrote the values below, of the codecs that were new in it, into its {@code codecs.tsv}, a line each:
 * the codec's name, the value's hash, and its bytes in hex. Never write those files again.
 */
class ReleasedBytesTest {
    private static final List<String> RELEASES = List.of("1.0.0", "1.1.0");

    /** @param contents what of a value to compare */
    record Values<T>(String name, Codec<T> codec, List<T> values, Function<T, ?> contents) {
        @SafeVarargs
        static <T> Values<T> of(String name, Codec<T> codec, T... values) {
            return new Values<>(name, codec, List.of(values), value -> value);
        }

        @SafeVarargs
        static <T> Values<T> ofType(Class<T> type, T... values) {
            return of(type.getSimpleName(), Codecs.ofType(type), values);
        }

        static <T> Values<T> ofArray(Class<T> type, T array) {
            return new Values<>(type.getSimpleName(), Codecs.ofType(type), List.of(array), value -> value);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    record Primitives(boolean z, byte b, short s, char c, int i, long j, float f, double d) {}

    record Boxes(Boolean z, Byte b, Short s, Character c, Integer i, Long j, Float f, Double d) {}

    record Visit(String site, long time, Text user) {}

    record Nested(DayOfWeek day, Visit visit) {}

    record Blob(byte[] bytes) {}

    record Empty() {}

    record Nulls(
            String name,
            Text text,
            DayOfWeek day,
            BigDecimal amount,
            LocalDate date,
            Long count,
            Visit visit,
            Currency currency) {}

    record Containers(List<Long> list, Set<String> set, Map<String, List<LocalDate>> map, Optional<Visit> optional) {}

    static final class Trade implements BytesMarshallable {
        long time;
        String symbol = "";

        static Trade of(long time, String symbol) {
            Trade trade = new Trade();
            trade.time = time;
            trade.symbol = symbol;
            return trade;
        }

        @Override
        public void writeMarshallable(BytesOut<?> out) {
            out.writeLong(time).writeUtf8(symbol);
        }

        @Override
        public void readMarshallable(BytesIn<?> in) {
            time = in.readLong();
            symbol = in.readUtf8();
        }
    }

    static List<Values<?>> codecsOf100() {
        byte[] edges = {0, 1, 0x7f, (byte) 0x80, (byte) 0xff};
        String wide = "\0é中\uD840\uDC00";
        Visit visit = new Visit("example.org", -2, Text.of(wide));
        return List.of(
                Values.of("TEXT", Codecs.TEXT, Text.of(""), new Text().wrap(edges, 0, 5), Text.of("t".repeat(128))),
                Values.of("STRING", Codecs.STRING, "", wide, "s".repeat(127), "s".repeat(256)),
                Values.of("BYTES", Codecs.BYTES, new byte[0], edges),
                Values.of("BOOLEAN", Codecs.BOOLEAN, false, true),
                Values.of("BYTE", Codecs.BYTE, Byte.MIN_VALUE, (byte) 0, Byte.MAX_VALUE),
                Values.of("SHORT", Codecs.SHORT, Short.MIN_VALUE, (short) 258, Short.MAX_VALUE),
                Values.of("INT", Codecs.INT, Integer.MIN_VALUE, -1, 0x01020304, Integer.MAX_VALUE),
                Values.of("LONG", Codecs.LONG, Long.MIN_VALUE, -1L, 0x0102030405060708L, Long.MAX_VALUE),
                Values.of("FLOAT", Codecs.FLOAT, Float.NEGATIVE_INFINITY, -0f, Float.MIN_VALUE, 0.1f, Float.NaN),
                Values.of("DOUBLE", Codecs.DOUBLE, Double.NEGATIVE_INFINITY, -0d, Double.MIN_VALUE, 0.1, Double.NaN),
                Values.of("VINT", Codecs.VINT, Integer.MIN_VALUE, -257, -113, -112, 127, 128, 256, Integer.MAX_VALUE),
                Values.of("VLONG", Codecs.VLONG, Long.MIN_VALUE, -113L, -112L, 127L, 128L, 1L << 32, Long.MAX_VALUE),
                Values.of("NOTHING", Codecs.NOTHING, Nothing.NOTHING),
                Values.of("reversed", Codecs.LONG.reversed(), 258L),
                Values.of(
                        "primitives",
                        Codecs.ofRecord(Primitives.class),
                        new Primitives(true, (byte) -2, (short) -3, '\uff0c', -4, -5, 0.5f, -0.25)),
                Values.of(
                        "boxes",
                        Codecs.ofRecord(Boxes.class),
                        new Boxes(false, (byte) 2, (short) 3, 'c', 4, 5L, -0.5f, 0.25)),
                Values.of("ordered", Codecs.ofRecord(Visit.class, "user", "-time"), visit),
                Values.of("nested", Codecs.ofRecord(Nested.class), new Nested(DayOfWeek.SUNDAY, visit)),
                Values.of("empty", Codecs.ofRecord(Empty.class), new Empty()),
                new Values<>("blob", Codecs.ofRecord(Blob.class), List.of(new Blob(edges)), Blob::bytes),
                new Values<>(
                        "Chronicle bytes",
                        ChronicleCodecs.BYTES,
                        List.of(Bytes.wrapForRead(new byte[0]), Bytes.wrapForRead(edges)),
                        Bytes::toByteArray),
                new Values<>(
                        "Chronicle marshallable",
                        ChronicleCodecs.ofMarshallable(Trade.class, Trade::new),
                        List.of(Trade.of(-2, "中")),
                        trade -> trade.time + trade.symbol));
    }

    static List<Values<?>> valuesOf110() {
        ZonedDateTime time = ZonedDateTime.parse("2026-10-25T02:30:45.123456789+01:00[Europe/Paris]");
        LocalDate date = time.toLocalDate();
        return List.of(
                Values.ofType(BigInteger.class, BigInteger.ZERO, BigInteger.valueOf(-129), BigInteger.TEN.pow(30)),
                Values.ofType(
                        BigDecimal.class,
                        new BigDecimal("0.00"),
                        new BigDecimal("2.50"),
                        new BigDecimal("-1E+200"),
                        new BigDecimal("123456789012345678901234.5")),
                Values.ofType(UUID.class, new UUID(-2, 0x0102030405060708L)),
                Values.ofType(Instant.class, Instant.MIN, time.toInstant()),
                Values.ofType(Duration.class, Duration.ofMillis(-1500)),
                Values.ofType(LocalDate.class, LocalDate.MIN, date),
                Values.ofType(LocalTime.class, time.toLocalTime()),
                Values.ofType(LocalDateTime.class, time.toLocalDateTime()),
                Values.ofType(OffsetTime.class, time.toOffsetDateTime().toOffsetTime()),
                Values.ofType(OffsetDateTime.class, time.toOffsetDateTime()),
                Values.ofType(ZonedDateTime.class, time, time.withEarlierOffsetAtOverlap()),
                Values.ofType(ZoneOffset.class, ZoneOffset.ofHoursMinutes(-3, -30)),
                Values.ofType(ZoneId.class, time.getZone(), ZoneOffset.UTC),
                Values.ofType(Period.class, Period.of(1, -2, 300)),
                Values.ofType(Year.class, Year.of(-44)),
                Values.ofType(YearMonth.class, YearMonth.from(date)),
                Values.ofType(MonthDay.class, MonthDay.from(date)));
    }

    static List<Values<?>> containersOf110() {
        LocalDate date = LocalDate.of(2026, 10, 25);
        Visit visit = new Visit("example.org", -2, Text.of("a"));
        Codec<Currency> currencies = Codecs.of(
                Currency.class,
                (currency, out) -> out.writeString(currency.getCurrencyCode()),
                in -> Currency.getInstance(in.readString()));
        return List.of(
                Values.ofArray(boolean[].class, new boolean[] {true, false}),
                Values.ofArray(char[].class, new char[] {'a', '\uff0c'}),
                Values.ofArray(short[].class, new short[] {-2, 258}),
                Values.ofArray(int[].class, new int[] {-2, 258}),
                Values.ofArray(long[].class, new long[] {-2, 258}),
                Values.ofArray(float[].class, new float[] {-0f, 0.1f}),
                Values.ofArray(double[].class, new double[] {-0d, 0.1}),
                Values.of("list", Codecs.ofList(Codecs.STRING), List.of(), Arrays.asList("b", null, "")),
                Values.of("set", Codecs.ofSet(Codecs.VINT), new LinkedHashSet<>(Arrays.asList(300, null, 1))),
                Values.of(
                        "map",
                        Codecs.ofMap(Codecs.LONG, currencies),
                        Map.of(7L, Currency.getInstance("CHF")),
                        Collections.singletonMap(null, null)),
                Values.of("optional", Codecs.ofOptional(Codecs.INT), Optional.empty(), Optional.of(258)),
                Values.of(
                        "containers",
                        Codecs.ofRecord(Containers.class),
                        new Containers(
                                Arrays.asList(1L, null), Set.of("s"), Map.of("k", List.of(date)), Optional.of(visit)),
                        new Containers(List.of(), Set.of(), Map.of(), Optional.empty()),
                        new Containers(null, null, null, null)),
                Values.of(
                        "nulls",
                        Codecs.recordBuilder(Nulls.class)
                                .nullable("count", "visit")
                                .with(Currency.class, currencies)
                                .build(),
                        new Nulls(
                                "n",
                                Text.of("t"),
                                DayOfWeek.MONDAY,
                                BigDecimal.TEN,
                                date,
                                5L,
                                visit,
                                Currency.getInstance("CHF")),
                        new Nulls(null, null, null, null, null, null, null, null)),
                new Values<>("null blob", Codecs.ofRecord(Blob.class), List.of(new Blob(null)), Blob::bytes));
    }

    @ParameterizedTest
    @MethodSource({"codecsOf100", "valuesOf110", "containersOf110"})
    <T> void readsWritesAndHashesAsTheReleaseDid(Values<T> expected) throws IOException {
        List<String> all = new ArrayList<>();
        for (String release : RELEASES) {
            all.addAll(Files.readAllLines(Path.of("src/test/resources", release, "codecs.tsv")));
        }
        List<String[]> lines = all.stream()
                .map(line -> line.split("\t", -1))
                .filter(fields -> fields[0].equals(expected.name()))
                .toList();
        assertThat(lines).hasSameSizeAs(expected.values());
        for (int i = 0; i < lines.size(); i++) {
            T value = expected.values().get(i);
            byte[] stored = Wire.hex(lines.get(i)[2]);
            Object read = expected.contents().apply(Wire.decode(expected.codec(), stored));

            assertThat(read).isEqualTo(expected.contents().apply(value));
            assertThat(Wire.encode(expected.codec(), value)).isEqualTo(stored);
            assertThat(expected.codec().hash(value)).isEqualTo(Integer.parseInt(lines.get(i)[1]));
        }
    }
}

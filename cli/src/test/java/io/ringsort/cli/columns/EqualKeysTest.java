package io.ringsort.cli.columns;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Sweeps;
import io.ringsort.cli.Workspace;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Draws values that are close to each other, and spells each in a random way. Under {@code -u}, exactly the first spelling of each
 * value must remain: in CSV and in JSON, and in the values' own order.
 */
class EqualKeysTest {
    private static final int ROWS = 1500;

    /** The spellings of one letter: in small letters before the bar, and in capitals after it. */
    private static final List<String> LETTERS = List.of(
            "a|A",
            "e|E",
            "\u00e9 e\u0301|\u00c9 E\u0301",
            "\u00e8 e\u0300|\u00c8",
            "\u00fc u\u0308|\u00dc U\u0308",
            "u|U",
            "i|I",
            "\u0131|",
            "\u03c3|\u03a3",
            "ж|Ж",
            "\u0439 \u0438\u0306|\u0419",
            "\ud801\udc28|\ud801\udc00",
            "2|",
            "²|",
            "?|",
            "\ufffd|",
            "-|",
            "\u200b|",
            "\u0001|",
            "東|",
            "\ud55c \u1112\u1161\u11ab|",
            "😀|",
            "😁|");

    private static final Map<String, String> ZONES =
            Map.of("UTC", "Z", "EST", "-05", "EDT", "-04", "CET", "+01", "CEST", "+02", "PST", "-08", "JST", "+09");

    private record Spelt<T>(T value, String text) {}

    @TempDir
    Path dir;

    private Random random;

    static IntStream seeds() {
        return IntStream.range(0, Sweeps.FULL ? 4 : 1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void numbers(int seed) {
        random = new Random(seed);
        check("k:n --thousands", Comparator.naturalOrder(), () -> {
            BigDecimal value = BigDecimal.valueOf(random.nextInt(25) - 12, 3 - random.nextInt(8))
                    .add(pick(BigDecimal.ZERO, BigDecimal.ZERO, new BigDecimal("1e-30")));
            String digits = value.abs().toPlainString();
            String grouped = String.format(Locale.ROOT, "%,." + Math.max(0, value.scale()) + "f", value.abs());
            String unsigned = pick(
                    digits,
                    "00" + digits,
                    grouped,
                    grouped.replace(',', '\u202f'),
                    "£" + grouped,
                    value.abs().movePointRight(2).toPlainString() + "%",
                    value.abs().movePointLeft(5).toPlainString() + "E+5");
            String signed = value.signum() < 0
                    ? pick("-" + unsigned, "(" + unsigned + ")", "\u2212" + unsigned)
                    : pick("", "+") + unsigned;
            return new Spelt<>(value, signed);
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sizes(int seed) {
        random = new Random(seed);
        Map<String, Long> units = Map.of(
                "", 1L, "K", 1024L, " KiB", 1024L, " KB", 1000L, "MB", 1_000_000L, "M", 1L << 20, "Gi", 1L << 30);
        List<String> names = units.keySet().stream().sorted().toList();
        check("k:h", Comparator.naturalOrder(), () -> {
            long bytes = random.nextInt(5) * units.get(pick(names)) + random.nextInt(2);
            String unit = pick(names);
            return new Spelt<>(
                    bytes,
                    BigDecimal.valueOf(bytes)
                                    .divide(BigDecimal.valueOf(units.get(unit)))
                                    .toPlainString()
                            + unit);
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void dates(int seed) {
        random = new Random(seed);
        check(
                "k:date",
                Comparator.naturalOrder(),
                () -> time(pick(
                        "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                        "yyyyMMdd'T'HHmmss,SSSSSSxx",
                        "yyyy-MM-dd HH:mm:ss.SS '@'",
                        "EEE, d MMM yyyy HH:mm:ss.SS xx",
                        "MMMM d, yyyy h:mm:ss.SS a '@'")));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void datesInAPattern(int seed) {
        random = new Random(seed);
        check("k:date=d.MMM.yy h:mm:ss.SS a z", Comparator.naturalOrder(), () -> {
            Spelt<Instant> time = time("d.MMM.yy h:mm:ss.SS a '@'");
            return new Spelt<>(time.value(), pick(time.text(), time.text().toUpperCase(Locale.ROOT)));
        });
    }

    /** Around the hours in which America's clocks went back, in summer, and in another century. The zone's name is @. */
    private Spelt<Instant> time(String pattern) {
        Instant time = Instant.parse(pick("2023-11-05T04:00:00Z", "2023-09-01T00:00:00Z", "1999-12-31T22:00:00Z"))
                .plusSeconds(1800L * random.nextInt(8))
                .plusMillis(pick(0, 0, 250));
        String zone = pick(ZONES.keySet().stream().sorted().toList());
        String text = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
                .format(time.atOffset(ZoneOffset.of(ZONES.get(zone))));
        return new Spelt<>(time, text.replace("@", zone));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void text(int seed) {
        random = new Random(seed);
        check("k", Comparator.comparing(text -> text.codePoints().toArray(), Arrays::compare), () -> word(false));
        check("k --locale de", null, () -> word(false));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void foldedText(int seed) {
        random = new Random(seed);
        check("k:f", null, () -> word(true));
        check("k:f --locale ja", null, () -> word(true));
    }

    /** Its value has the first spelling of each letter. */
    private Spelt<String> word(boolean caseless) {
        StringBuilder value = new StringBuilder();
        StringBuilder text = new StringBuilder();
        for (int length = 1 + random.nextInt(2); length > 0; length--) {
            String[] cases = pick(LETTERS).split("\\|");
            String[] spellings = pick(cases).split(" ");
            value.append(caseless ? cases[0].split(" ")[0] : spellings[0]);
            text.append(pick(spellings));
        }
        return new Spelt<>(value.toString(), text.toString());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void versions(int seed) {
        random = new Random(seed);
        check(
                "k:V",
                Comparator.comparing((List<Integer> parts) -> parts.get(0)).thenComparing(parts -> parts.get(1)),
                () -> {
                    List<Integer> parts = List.of(pick(1, 2, 10), pick(1, 10, 11, 100));
                    return new Spelt<>(parts, "v" + parts.get(0) + "." + pick("", "0") + parts.get(1));
                });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void joinPairsExactlyTheEqualTexts(int seed) {
        random = new Random(seed);
        List<Spelt<String>> rows = Stream.generate(() -> word(false)).limit(300).toList();
        Workspace work = new Workspace(dir);
        work.write("in", csv(rows));
        List<String> pairs = new ArrayList<>();
        for (int left = 0; left < rows.size(); left++) {
            for (int right = 0; right < rows.size(); right++) {
                if (rows.get(left).value().equals(rows.get(right).value())) {
                    pairs.add(left + ";" + right);
                }
            }
        }

        String joined = work.runToOut("join --on k ./in ./in ./out").quietOut();

        assertThat(joined.lines()
                        .skip(1)
                        .map(line -> line.substring(line.indexOf(';') + 1))
                        .sorted()
                        .toList())
                .isEqualTo(pairs.stream().sorted().toList());
    }

    /** @param order of the values, or null if only their equality is known */
    private <T> void check(String by, Comparator<T> order, Supplier<Spelt<T>> source) {
        List<Spelt<T>> rows = Stream.generate(source).limit(ROWS).toList();
        Map<T, Integer> firsts = order == null ? new LinkedHashMap<>() : new TreeMap<>(order);
        IntStream.range(0, ROWS).forEach(id -> firsts.putIfAbsent(rows.get(id).value(), id));
        assertThat(firsts.size()).as("values repeat").isBetween(10, ROWS - 100);
        String json = IntStream.range(0, ROWS)
                .mapToObj(id ->
                        "{\"k\":\"" + rows.get(id).text().replace("\u0001", "\\u0001") + "\",\"id\":" + id + "}\n")
                .collect(joining());
        Workspace work = new Workspace(dir);

        Stream<String> fromCsv =
                work.sort(csv(rows), "--csv -u", flags(by)).quietOut().lines().skip(1);
        Stream<String> fromJson =
                work.sort(json, "--jsonl -u", flags(by)).quietOut().lines();

        for (Stream<String> lines : List.of(fromCsv, fromJson)) {
            Stream<Integer> ids = lines.map(line -> Integer.valueOf(line.replaceAll(".*[;:]|}", "")));
            assertThat((order == null ? ids.sorted() : ids).toList()).isEqualTo(List.copyOf(firsts.values()));
        }
    }

    private static String csv(List<? extends Spelt<?>> rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(id -> rows.get(id).text() + ";" + id + "\n")
                .collect(joining("", "k;id\n", ""));
    }

    private static String[] flags(String by) {
        return ("--by=" + by).replace("--locale ", "--locale=").split(" (?=--)");
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

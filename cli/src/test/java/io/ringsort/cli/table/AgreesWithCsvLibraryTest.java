package io.ringsort.cli.table;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Sweeps;
import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Commons CSV says where the rows and cells of a random table are, and a list sort says where they belong. */
class AgreesWithCsvLibraryTest {
    private static final String BY = "--csv --quotes --by text --by number:nr -S1M --parallel=3 ";
    private static final List<String> AWKWARD = List.of(
            "a", "b", "#", "-", "\u000b", "\0", "\u0001", "é", "😀", " ", "\"", ",", ";", "\t", "|", "\n", "\r\n");

    private static final Comparator<Parsed> ORDER = comparing(Parsed::text, nullsLast(Arrays::compareUnsigned))
            .thenComparing(Parsed::number, nullsLast(reverseOrder()));

    private record Parsed(byte[] text, BigDecimal number, String written) {}

    @TempDir
    Path dir;

    private Random random;
    private String separator;
    private String header;

    static IntStream seeds() {
        return IntStream.range(0, Boolean.getBoolean("matrix") ? 200 : Sweeps.FULL ? 24 : 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sortsMergesAndChecksAsAListSortOfItsRecordsDoes(int seed) throws IOException {
        random = new Random(seed);
        separator = List.of(",", ";", "\t", "|").get(seed % 4);
        String lineEnd = List.of("\n", "\r\n", "\r").get(seed % 3);
        header = String.join(separator, "id", "text", "note", "number") + lineEnd;
        List<Parsed> first = parse(rows(seed % 2 == 0 ? 12_000 : 300, lineEnd));
        List<Parsed> second = parse(rows(5_000, lineEnd));
        List<Parsed> both = new ArrayList<>(first);
        both.addAll(second);
        List<Parsed> sorted = both.stream().sorted(ORDER).toList();
        TreeSet<Parsed> distinct = new TreeSet<>(ORDER);
        both.forEach(distinct::add);
        Workspace work = new Workspace(dir);
        work.write("second", table(second));

        assertThat(work.sort(table(first), BY + "./second").quietOut()).isEqualTo(table(sorted));
        assertThat(work.run("sort -c " + BY + "./out").quietOut()).isEmpty();
        assertThat(work.sort(table(first), BY + "-u ./second").quietOut()).isEqualTo(table(List.copyOf(distinct)));
        assertThat(work.sort(table(first), BY + "--limit 77 ./second").quietOut())
                .isEqualTo(table(sorted.subList(0, 77)));

        work.write("second", table(second.stream().sorted(ORDER).toList()));
        assertThat(work.sort(table(first.stream().sorted(ORDER).toList()), BY + "-m ./second")
                        .quietOut())
                .isEqualTo(table(sorted));

        String before = table(sorted);
        String place = "in:" + before.split(lineEnd.substring(lineEnd.length() - 1), -1).length + ": ";
        String bad = String.join(separator, "1", "a", "", "x1") + lineEnd;
        assertThat(work.sort(before + (bad + before.substring(header.length())).repeat(2), BY)
                        .complaint())
                .contains(place, "'number'", "'x1'");
        work.write("in", before + sorted.get(0).written());
        Result disorder = work.run("sort -c " + BY + "./in");
        assertThat(disorder.exitCode()).isEqualTo(1);
        assertThat(disorder.err()).contains(place + "disorder");
    }

    private String table(List<Parsed> rows) {
        return rows.stream().map(Parsed::written).collect(Collectors.joining("", header, ""));
    }

    /** A few notes are longer than a piece, and look like rows from inside. */
    private String rows(int count, String lineEnd) {
        StringBuilder rows = new StringBuilder();
        for (int id = 0; id < count; id++) {
            String note = random.nextInt(6_000) == 0
                    ? quoted(String.join(separator, "1", "\"a\"", "b", "2\r\n").repeat(25_000))
                    : cell(random.nextInt(40));
            rows.append(String.join(separator, "" + id, cell(random.nextInt(4)), note, number()))
                    .append(lineEnd);
        }
        return rows.toString();
    }

    private String cell(int length) {
        String text =
                random.ints(length, 0, AWKWARD.size()).mapToObj(AWKWARD::get).collect(Collectors.joining());
        boolean needsQuotes = text.contains(separator) || text.matches("(?s)[\"\\s].*|.*\\s|.*\n.*");
        return needsQuotes || random.nextInt(4) == 0 ? quoted(text) : text;
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    private String number() {
        String digits = digits(1) + pick("", ".", "." + digits(1));
        String number = pick("", "-", "+")
                + pick(
                        digits,
                        digits,
                        "." + digits(1),
                        digits + pick("e", "E", "e-", "e+") + random.nextInt(pick(4, 70, 400)));
        return pick(number, number, number, quoted(number), "");
    }

    private String digits(int least) {
        return random.ints(least + random.nextInt(pick(2, 4, 30)), 0, 4)
                .mapToObj(digit -> "0019".substring(digit, digit + 1))
                .collect(Collectors.joining());
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private List<Parsed> parse(String rows) throws IOException {
        List<CSVRecord> records;
        try (CSVParser parser = CSVParser.parse(
                rows, CSVFormat.RFC4180.builder().setDelimiter(separator).get())) {
            records = parser.getRecords();
        }
        List<Parsed> parsed = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            CSVRecord record = records.get(i);
            long end = i + 1 < records.size() ? records.get(i + 1).getCharacterPosition() : rows.length();
            parsed.add(new Parsed(
                    record.get(1).isEmpty() ? null : record.get(1).getBytes(StandardCharsets.UTF_8),
                    record.get(3).isEmpty() ? null : new BigDecimal(record.get(3)),
                    rows.substring((int) record.getCharacterPosition(), (int) end)));
        }
        return parsed;
    }
}

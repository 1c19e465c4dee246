package io.ringsort.cli.layout;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Sweeps;
import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One table, saved in a random dialect for each seed, always comes out in the order of a list sort. */
class RandomDialectsTest {
    private static final List<String> TOWNS = List.of(
            "Bern", "Köln", "NA", "Lee, Ann", "a;b", "5\" disk", "\"so\"", "two\nlines", "c:\\", "a|b", "Zürich", "€");

    private record Order(int id, String town, BigDecimal amount, LocalDate day) {}

    private static final List<Order> TABLE = table(new Random(21));

    @TempDir
    Path dir;

    private Random random;
    private final List<String> flags = new ArrayList<>();
    private String separator;
    private String lineEnd;
    private boolean quotesAll;
    private boolean backslashes;
    private DecimalFormat numbers;
    private DateTimeFormatter dates;
    private String missing;
    private final List<Integer> columns = new ArrayList<>(List.of(0, 1, 2, 3));

    private static List<Order> table(Random random) {
        return IntStream.range(0, 150)
                .mapToObj(id -> new Order(
                        id,
                        TOWNS.get(random.nextInt(TOWNS.size())),
                        id % 11 == 5 ? null : BigDecimal.valueOf(random.nextInt(9) - 2, 2 - random.nextInt(9)),
                        id % 13 == 7 ? null : LocalDate.ofEpochDay(997L * random.nextInt(20))))
                .toList();
    }

    static IntStream seeds() {
        return IntStream.range(0, Sweeps.FULL ? 300 : 100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyDialectGivesTheSameRowsInTheSameOrder(int seed) throws IOException {
        random = new Random(31L * seed + new Random(seed).nextLong());
        chooseCells();
        chooseNumbers();
        String dateType = chooseDates();
        boolean hasHeader = random.nextInt(4) > 0;
        String encoding = pick("UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252");
        boolean marked = encoding.startsWith("UTF") && random.nextBoolean();
        if (!marked && !encoding.equals("UTF-8")) {
            flags.add("--encoding=" + encoding);
        }
        String top = (marked ? "\ufeff" : "") + (hasHeader ? header() : pick("", "# made today" + lineEnd));
        if (!hasHeader) {
            flags.add("--no-header");
        }
        Comparator<Order> order = chooseOrder(hasHeader, dateType);
        String rows = lines(TABLE.stream());
        String saved = top + (random.nextBoolean() ? rows : rows.substring(0, rows.length() - lineEnd.length()));
        Files.writeString(dir.resolve("in"), saved, Charset.forName(encoding));

        new Workspace(dir)
                .run("sort --csv -o ./out ./in", flags.toArray(String[]::new))
                .quietOut();

        assertThat(Files.readString(dir.resolve("out"), Charset.forName(encoding)))
                .as("%s", flags)
                .isEqualTo(top + lines(TABLE.stream().sorted(order)));
    }

    private void chooseCells() {
        separator = pick(",", ",", ";", "\t", "|");
        lineEnd = pick("\n", "\r\n", "\r");
        quotesAll = random.nextInt(3) == 0;
        backslashes = random.nextInt(4) == 0;
        if (backslashes) {
            flags.add("--backslash-escapes");
        }
        missing = pick("", "NA", "N/A", "NULL", "NaN", "-", "#N/A");
        Collections.shuffle(columns, random);
    }

    private void chooseNumbers() {
        boolean decimalComma = random.nextInt(3) == 0;
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.ROOT);
        symbols.setDecimalSeparator(decimalComma ? ',' : '.');
        symbols.setGroupingSeparator(pick(decimalComma ? '.' : ',', decimalComma ? '.' : ',', '\u00a0', '\''));
        String pattern =
                pick("0.##", "0.00", "#,##0.##", "$#,##0.00;($#,##0.00)", "#,##0.00 €", "0.##E0", "0%", "0.00;0.00-");
        numbers = new DecimalFormat(pattern, symbols);
        if (decimalComma) {
            flags.add("--decimal-comma");
        }
        if (pattern.equals("#,##0.##") && !separator.equals(",")) {
            flags.add("--thousands");
        }
    }

    private String chooseDates() {
        String usual = pick(
                "yyyy-MM-dd", "yyyy/M/d", "yyyyMMdd", "d MMM yyyy", "MMMM d, yyyy", "dd-MMM-yy", "yyyy-MM-dd'T00:00Z'");
        String pattern = pick(usual, usual, "d.M.yyyy", "M/d/yy");
        dates = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        return pattern.equals(usual) ? ":date" : ":date=" + pattern;
    }

    private String header() {
        String above = pick(
                "",
                "",
                "Orders of May\n",
                "Orders by town;;;\n;;;\n",
                "Account;12345;;\nAmount;EUR;;\n\n",
                "# by Ann, today\n".repeat(30),
                "sep=;\n");
        return above.replace(";", separator).replace("\n", lineEnd)
                + line(List.of("id", pick("town", "Town"), pick("amount", "AMOUNT"), "day"));
    }

    private Comparator<Order> chooseOrder(boolean byNames, String dateType) {
        Map<Integer, Comparator<Order>> orders = Map.of(
                1, comparing(Order::town),
                2, comparing(Order::amount, nullsLast(reverseOrder())),
                3, comparing(Order::day, nullsLast(naturalOrder())));
        List<Integer> keys = new ArrayList<>(List.of(1, 2, 3));
        Collections.shuffle(keys, random);
        for (int key : keys) {
            String name = byNames ? List.of("id", "town", "amount", "day").get(key) : "" + (columns.indexOf(key) + 1);
            flags.add("--by=" + name + List.of("", "", ":nr", dateType).get(key));
        }
        return keys.stream().map(orders::get).reduce(Comparator::thenComparing).orElseThrow();
    }

    private String lines(Stream<Order> orders) {
        return orders.map(order -> line(List.of(
                        "" + order.id(),
                        order.town(),
                        order.amount() == null ? missing : numbers.format(order.amount()),
                        order.day() == null ? missing : dates.format(order.day()))))
                .collect(joining());
    }

    private String line(List<String> cells) {
        return columns.stream().map(cells::get).map(this::cell).collect(joining(separator, "", lineEnd));
    }

    private String cell(String value) {
        if (!quotesAll && !value.contains(separator) && !value.matches("(?s).*[\"\n\\\\].*")) {
            return value;
        }
        return '"' + (backslashes ? value.replaceAll("[\"\\\\]", "\\\\$0") : value.replace("\"", "\"\"")) + '"';
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

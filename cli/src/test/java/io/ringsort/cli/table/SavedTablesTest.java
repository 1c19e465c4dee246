package io.ringsort.cli.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as people and spreadsheets save them, and as they damage them. */
class SavedTablesTest {
    private static final String BY = "--csv --by city --by amount:nr";
    private static final String CLEAN = "city,amount\nOslo,9\n,1\n東京,2\nOslo,10\nBern,\nBern,-1\n";
    private static final String SORTED = "city,amount\nBern,-1\nBern,\nOslo,10\nOslo,9\n東京,2\n,1\n";

    private Workspace work;

    @BeforeEach
    void enter(@TempDir Path dir) {
        work = new Workspace(dir);
    }

    static Stream<Named<UnaryOperator<String>>> savings() {
        return Stream.of(
                Named.of("a byte order mark", table -> "\ufeff" + table),
                Named.of("CRLF", table -> table.replace("\n", "\r\n")),
                Named.of("two CRs", table -> table.replace("\n", "\r\r\n")),
                Named.of("CR", table -> table.replace("\n", "\r")),
                Named.of("semicolons", table -> table.replace(',', ';')),
                Named.of("tabs", table -> table.replace(',', '\t')),
                Named.of("spaces", table -> table.replace(",", " ,  ")),
                Named.of("quotes", table -> table.replaceAll("[^,\n]+", " \"$0\" ")),
                Named.of("capitals", table -> table.replace("city,amount", "City,AMOUNT")),
                Named.of("a separator at each end", table -> table.replaceAll("(?m)(?<=\\d)$", ",")),
                Named.of("short rows", table -> table.replace(",\n", "\n")),
                Named.of("a title", table -> "Sales by city,,\n\n# 5\" of rain, \"heavy\nsep=,\n" + table));
    }

    @ParameterizedTest
    @MethodSource("savings")
    void rowsKeepTheirBytesAndTakeTheCleanFilesOrder(UnaryOperator<String> saved) {
        assertThat(work.sort(saved.apply(CLEAN), BY).quietOut()).isEqualTo(saved.apply(SORTED));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void blankLinesGoAndTheLastRowGainsItsLineEnd(String end) {
        assertThat(work.sort(CLEAN.strip().replace("\n", end + " " + end), BY).quietOut())
                .isEqualTo(SORTED.replace("\n", end));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-m --batch-size=2"})
    void manyFilesGiveOneHeaderUnderEachDifferentTitle(String flags) {
        work.write("a", "\ufeffMay\nK,v\nb,1");
        work.write("b", "June\nk,v");
        work.write("c", "\ufeffMay\n\"k\", v\na,2\n");
        work.write("empty", "");

        assertThat(work.runToOut("sort --csv --by k -o ./out ./a ./empty ./b ./c " + flags)
                        .quietOut())
                .isEqualTo("\ufeffMay\nJune\nK,v\na,2\nb,1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"amount,city\n1,Rome\n", "city;amount\nRome;1\n"})
    void rowsThatWouldBeMisreadUnderAnotherFilesHeaderAreRefused(String other) {
        work.write("other", other);
        assertThat(work.sort(CLEAN, BY + " ./other").complaint()).contains("headers differ", "other");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k:n                    | -1e400 -2 -0.5 0 1e-400 .05 1e-1 9 10 1e400
            k:V                    | v1.9 v1.10 v2
            k:f                    | a B c
            k -f                   | a B c
            k:nr -r                | 9 10
            k:h                    | 900 2K 3kB 1.5GiB
            k:n --decimal-comma    | -1,5 1,25 1,5e0 10
            k:date=d.M.yyyy        | 31.12.1969 2.1.2020 1.2.2020 29.2.2024
            k:r:date=MMM/yy        | JAN/21 Dec/20 feb/20
            k:date=h:mma           | 12:30AM 9:00AM 1:00PM
            k:date=yyyy-MM-dd'T'HH:mmXXX | 2020-01-02T01:00+09:00 2020-01-01T17:00Z 2020-01-01T13:00-05:00
            k                      | "_a" "a" "a""b" a"c "a;"
            """)
    void eachTypeHasItsOrderAndEmptyCellsGoLastInBothDirections(String by, String cells) {
        List<String> rows =
                Stream.of(cells.split(" ")).map(cell -> cell + ";x\n").toList();
        String ascending = String.join("", rows);
        String descending = rows.stream().reduce("", (later, row) -> row + later);
        String reversed = by.endsWith(" -r") ? by.replace(" -r", "") : by + " -r";

        assertThat(work.sort("k;v\n;x\n" + descending, "--csv --by " + by).quietOut())
                .isEqualTo("k;v\n" + ascending + ";x\n");
        assertThat(work.sort("k;v\n;x\n" + ascending, "--csv --by " + reversed).quietOut())
                .isEqualTo("k;v\n" + descending + ";x\n");
    }

    @Test
    void bytesThatAreNoTextStillComeBeforeAnEmptyCell() throws IOException {
        Files.writeString(work.directory().resolve("in"), ",1\nÿÿÿ,2\nÿ,3\n", StandardCharsets.ISO_8859_1);

        work.run("sort --csv --no-header --by 1 -o ./in ./in").quietOut();

        assertThat(work.directory().resolve("in"))
                .content(StandardCharsets.ISO_8859_1)
                .isEqualTo("ÿ,3\nÿÿÿ,2\n,1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --by town               | Sales/id,city/1,a  | no column 'town'; its columns are: id, city
            --by k                  | K,K/1,2            | 2 columns named 'k'
            --by k:n                | k/1//1 00          | in:4: in the column 'k', '1 00' is not a number
            --by k:n                | k;v/1,5;a          | --decimal-comma
            --by k:n --decimal-comma | k;v/1.500;a       | '1.500' is not a number
            --by k:n                | k/+                | '+' is not a number
            --by k:n                | k/1e               | '1e' is not a number
            --by k:h                | k/big              | 'big' is not a size
            --by k:date=yyyy-MM-dd  | k/2023-02-29       | '2023-02-29' is not a date
            --by k:date=YYYY-MM-dd  | k                  | a year is yyyy
            --by k:date=yyyy-mm-dd  | k                  | a month MM
            --by k:date=hh:mm       | k                  | hh with a
            --by k:nh               | k                  | more than one type
            --by k                  | k,v/a,1/"b,2/c,3   | in:3: a quote is never closed; if quotes mean nothing
            --by k                  | k,v/1,"oak/2,"elm  | in:2: a quoted cell goes on after its closing quote
            --by v                  | k,v/Lee, Ann,2     | in:2: the row has 3 cells, but the header has 2
            --by 2 --no-header      | a:1/b:2            | no row has a column '2'; in:1 has 1 under the separator ','
            --by k --no-header      | k                  | a column is a number from 1
            -k1 --by k              | k                  | --csv and -k cannot be combined
            -M --by k               | k                  | --csv and -M cannot be combined
            -r                      | k                  | needs a column
            """)
    void whatCannotBeReadRightlyIsRefusedByItsCauseAndLeavesTheOutputAlone(String flags, String lines, String cause) {
        work.write("out", "old");
        assertThat(work.sort(lines.replace('/', '\n'), "--csv " + flags).complaint())
                .contains(cause);
        assertThat(work.read("out")).isEqualTo("old");
    }

    @Test
    void aStrayQuoteIsRefusedAtTheLimitOrReadAsACharacter() {
        String rows = "b\t\"Tall oak\n" + ("a\t" + "x".repeat(1000) + "\n").repeat(20_000);

        assertThat(work.sort("k\tv\n" + rows, "--csv --by k --parallel=4").complaint())
                .contains("in:2:", "16 MiB", "--no-quotes");
        assertThat(work.sort("k\tv\nb\t\"Tall oak\na\t\"Elm\n", "--csv --by k --no-quotes")
                        .quietOut())
                .isEqualTo("k\tv\na\t\"Elm\nb\t\"Tall oak\n");
    }

    @Test
    void jsonIsSortedByPathsWithNullAndMissingLast() {
        List<String> lines = List.of(
                "{\"tags\":[\"\\u0061\"],\"user\":{\"id\":-1e2}}\r\n",
                "{\"user\":{\"x\":{\"id\":99},\"id\":9},\"tags\":[\"b\",\"a\"]}\r\n",
                "{\"user.id\":\"9.0\",\"tags\":[\"c\"]}\r\n",
                "{\"user\":{\"id\":12345678901234567890}}\r\n",
                "{\"user\":{\"id\":12345678901234567891}}\r\n",
                "{\"user\":{\"id\":null},\"tags\":[true]}\r\n",
                "{\"user\":7}\r\n");
        String backwards = lines.stream().reduce("", (later, line) -> line + "\r\n" + later);

        assertThat(work.sort("\ufeff" + backwards.strip(), "--jsonl --by user.id:n --by tags.0")
                        .quietOut())
                .isEqualTo("\ufeff" + String.join("", lines));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a":1}/{"a":2,"b":[1    | in:2: the line is not one whole JSON value
            {"a":1} {"a":2}          | in:1: the line holds more than one
            {"a":1}//{"a":"one"}     | in:3: in the column 'a', 'one' is not a number
            {"a":{"b":1}}            | an object is not one value
            {"A":1,"b":{"c":2}}      | no row has a column 'a'; in:1 has: A, b.c
            """)
    void badJsonIsRefusedByItsLine(String lines, String cause) {
        assertThat(work.sort(lines.replace('/', '\n'), "--jsonl --by a:n").complaint())
                .contains(cause);
    }
}

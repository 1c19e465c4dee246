package io.ringsort.cli.columns;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values as people write them. A list such as {@code a < b = c} gives their order, and which of them are equal. */
class ValuesTest {
    private Workspace work;

    @BeforeEach
    void enter(@TempDir Path dir) {
        work = new Workspace(dir);
    }

    private static String table(Stream<String> cells, String separator) {
        return cells.map(cell -> '"' + cell + '"' + separator + "1\n")
                .collect(joining("", "k" + separator + "v\n", ""));
    }

    private static String json(Stream<String> values) {
        return values.map(value -> "{\"k\":" + value + "}\n").collect(joining());
    }

    /** Returns all the values, with the classes of equal ones backwards. */
    private static Stream<String> backwards(String order) {
        List<String> classes = new ArrayList<>(List.of(order.split(" < ")));
        Collections.reverse(classes);
        return classes.stream().flatMap(equal -> Stream.of(equal.split(" = ")));
    }

    private static Stream<String> firstOfEach(String order) {
        return Stream.of(order.split(" < ")).map(equal -> equal.split(" = ")[0]);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k:n | -inf = -Infinity < -1e999 < 9 < 1e999 < inf = +Inf = ∞ < NA = N/A = NULL = NaN = - = n/a = None = \\N = #N/A
            k:n --null -999 --null unknown | -1000 < 5 < -999 = unknown = NA
            k --null ZZ --null none | NA < NULL < z < none = ZZ
            k:n | 950 < 1,200 = 1200 = 1 200 = 1'200 < 12,500 < 12,34,567 = 1,234,567.0
            k:n --decimal-comma | 999,5 < 1.299,99 = 1299,99 = 1 299,99 < 1.300 < 1.000.000
            k:n | (3.50) = -$3.5 = $-3.50 = ($3.50) = $(3.5) = 3.5- = −3.5 < 18% = 0.18 = 18 % < $18.40 = 18.4 $ = １８．４
            k:n | EUR 5 < 10 EUR
            k:h | 2 KB = 2000 = 2kB = 2,000 B < 2K = 2 KiB = 2048 = 2Ki < 4096 < 1.2 GB < 1500 MB = 1.5e9 < 1.5G < 1E < -
            k:date=M/d/yy | 1/1/69 < 9/9/71 < 7/1/98 < 3/4/05 < 12/31/68 < NA
            k:date=d.M.y | 1.1.98 = 1.1.1998 < 1.1.05
            k:date=yyyy-MM-dd HH:mm z | 2023-11-05 01:30 EDT = 2023-11-05 05:30 UTC < 2023-11-05 01:10 EST = 2023-11-05 07:10 CET < 2023-11-05 01:30 EST = 2023-11-05 07:30 GMT+01:00
            k:date=yyyy-MM-dd HH:mm z | 2023-07-01 12:30 EDT < 2023-07-01 12:00 EST
            k:date=MMM d HH:mm z | Jul 1 12:00 CEST < Jul 1 11:00 UTC < Jul 1 08:00 EDT
            k:date=HH:mm VV | 12:00 +02:00 < 11:00 Z
            k:date=yyyy-MM-dd HH:mm VV | 2023-07-01 12:00 Europe/London = 2023-07-01 11:00 UTC < 2023-07-01 08:00 America/New_York
            k:date | 2024-01-31 = 2024-01-31T00:00 = 20240131 = 2024/1/31 = 2024-031 = 2024-W05-3 = 2024-01-30T24:00 < NULL
            k:date | 2024-01-31T10:00:00 = 2024-01-31t10:00:00z = 2024-01-31 11:00+01 = 20240131T153000+0530 = 2024-01-31T11:00+01:00[Europe/Paris] < 2024-01-31T10:00:00.25Z = 2024-01-31 10:00:00,250 < 2024-01-31T10:00:00.2500000001
            k:date | 2016-12-31T23:59:59.9Z < 2016-12-31T23:59:60Z < 2017-01-01
            k:date | 2024 < 2024-01 = Jan 2024 < 2024-W01 < 2024-01-01 < 2024-W07 = 2024W07 < 2024-W10
            k:date | 3 Sep 1998 = Sept. 3rd, 1998 = 03-SEP-98 = 03SEP1998 = Thursday, September 3, 1998 = 1998-Sep-03 < 1 Jan 05
            k:date | Tue, 10 Oct 2000 13:55:00 -0700 = 10/Oct/2000:20:55:00 +0000 = Tue Oct 10 16:55:00 EDT 2000 = Oct 10, 2000 at 8:55 PM = Tue Oct 10 2000 22:55:00 GMT+0200 (CEST)
            k:date:r | 2024-01-02 < 2024-01-01 < NA
            k:date=d.M.yyyy:r | 2.1.2024 < 1.1.2024
            k:date=QQQ yyyy | Q4 2023 < Q1 2024 < Q3 2024
            k:date=YYYY-'W'ww | 2020-W53 < 2021-W01 < 2024-W07
            k:date='KW'w/yyyy | KW52/2023 < KW7/2024 < KW10/2024
            k:f | Bonn = BONN < Munchen < München = MÜNCHEN = Mu\u0308nchen < Straße = STRASSE < _ < ΟΔΟΣ = οδος < Москва = МОСКВА
            k | Zoe < cafe < caf\u00e9 = cafe\u0301 < x2 < x² < 한 = \u1112\u1161\u11ab
            k:fV | É2 = é2 < é10
            k --locale de | Apfel < Äpfel < bar < Bar < Zoo
            k --locale sv_SE.UTF-8 | Apfel < Zoo < Äpfel
            k:f --locale tr | ısı = ISI < isi = İSİ
            k:r --locale es | o < ñ < nz
            k --locale en | ab < a\u200bb
            """)
    void cellsHaveThisOrder(String by, String order) {
        String[] flags = ("--by=" + by).split(" (?=--)");
        String[] words = Stream.of(flags)
                .map(flag -> flag.startsWith("--by") ? flag : flag.replace(' ', '='))
                .toArray(String[]::new);

        assertThat(work.sort(table(backwards(order), ","), "--csv -u", words).quietOut())
                .isEqualTo(table(firstOfEach(order), ","));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ; | k:n    | 12,500     | --thousands reads it as 12500, and --decimal-comma as 12.500
            , | k:n    | 0,250      | a number; --decimal-comma reads it as 0.250
            ; | k:n    | 1.299,99   | --decimal-comma reads it as 1299.99
            ; | k:n    | -1.662,71  | --decimal-comma reads it as -1662.71
            ; | k:n    | (1,250%)   | --thousands reads it as -1250%, and --decimal-comma as -1.250%
            ; | k:h    | 1,500 MB   | --thousands reads it as 1500
            , | k:n    | $1 < €2    | '€2' is not in $, as other cells are
            , | k:n    | US$1 < C$2 | two currencies
            , | k:n    | 1,23,456,789 | is not a number
            , | k:n    | 1234,567.5 | is not a number
            , | k:n    | -(5)       | is not a number
            , | k:n    | $5%        | is not a number
            , | k:n    | 5 kg       | is not a number
            , | k:n    | #DIV/0!    | --null names a word
            , | k:h    | 1.5B       | is not a size
            , | k:h    | 10 Mb      | is not a size
            , | k:date | 3/4/05     | with :date=d/M/yy or :date=M/d/yy
            , | k:date | 13.4.2005  | with :date=d.M.yyyy
            , | k:date | 3/4/2005 1:30 PM | :date=d/M/yyyy h:mm[:ss] a or :date=M/d/yyyy h:mm[:ss] a
            , | k:date | Q3 2024    | with :date=QQQ yyyy
            , | k:date | Jan-24     | with :date=MMM-d or :date=MMM-yy
            , | k:date | 45322      | sorted with :n
            , | k:date | 2024-01-31 10:00 +01:00 PM | is not a date
            , | k:date | 2023-02-29 | is not a date
            , | k:date | 2023-W53   | is not a date
            , | k:date | Mon 2 Jan 2024 | is not a date
            , | k:date | 2024-01-01 12:00 IST | IST is not known to mean one offset
            , | k:date=HH:mm z | 12:00 BST | BST is not known to mean one offset
            , | k:date=HH:mm VV | 12:00 Europe/London | needs a year
            , | k:date=yyyy-MM-dd HH:mm VV | 2023-11-05 01:30 America/New_York | where the clocks were changed
            """)
    void aCellThatCouldBeMisreadIsRefusedByItsPlace(String separator, String by, String cells, String cause) {
        assertThat(work.sort(table(Stream.of(cells.split(" < ")), separator), "--csv", "--by=" + by)
                        .complaint())
                .containsPattern("in:\\d: in the column 'k', ")
                .contains(cause);
    }

    @Test
    void aLoneGroupBetweenSemicolonsIsWhatTheFlagSays() {
        String table = "k;v\n12,500;a\n950;b\n";

        assertThat(work.sort(table, "--csv --by k:n --thousands").quietOut()).isEqualTo("k;v\n950;b\n12,500;a\n");
        assertThat(work.sort(table, "--csv --by k:n --decimal-comma").quietOut())
                .isEqualTo(table);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k   | -Infinity < 9 = 9.0 = 0.9e1 < 10 < Infinity < "10" < "9" < "NA" < null = NaN = ""
            k:f | 9 < 10 < "münchen" = "M\\u00dcNCHEN" < "\\ud83c" < "\\ud83d"
            k   | "ok ?" < "ok \\ud83c" < "ok \\ud83d" < "ok \\ud83d\\ude00" = "ok 😀"
            k:V | 1.9 = "1.9" < 1.10
            k:n | "(2)" < 9 = "9" < "$1,250.00" = 1250 < "N/A" = NaN
            k:n --decimal-comma | 1.25 < "1,5" = 1.5
            k:h | 2000 < "2K" = 2048
            k:date | "9 Jan 2024" < 20240131 = "2024-01-31" < "-"
            k --locale sv | "z" < "ä"
            """)
    void jsonValuesHaveThisOrder(String by, String order) {
        assertThat(work.sort(json(backwards(order)), "--jsonl -u --by " + by).quietOut())
                .isEqualTo(json(firstOfEach(order)));
    }

    @Test
    void jsonAsProgramsWriteItIsSortedOrNamedForWhatItIs() {
        String deep = "[".repeat(999) + "]".repeat(999);

        assertThat(work.sort(
                                "{\"k\":2,\"x\":NaN,\"y\":" + deep + "}\n\ufeff{\"k\":1,\"x\":-Infinity}\n",
                                "--jsonl --by k")
                        .quietOut())
                .isEqualTo("{\"k\":1,\"x\":-Infinity}\n{\"k\":2,\"x\":NaN,\"y\":" + deep + "}\n");
        assertThat(work.sort("{\"k\":2,\"y\":[" + deep + "]}", "--jsonl --by k").complaint())
                .endsWith("in:1: the line is nested more than 1000 deep, which is the limit");
        assertThat(work.sort("{\"k\":1}", "--jsonl --by k:desc").complaint()).contains("--by k:nr");
        assertThat(work.sort("// today\n[2]\n[1]", "--jsonl --by 0 --skip 1").quietOut())
                .isEqualTo("// today\n[1]\n[2]\n");
        for (String document :
                List.of("[\n  {\"k\":1}\n]", "[{\"k\":2},{\"k\":1}]", "[{\"k\":2},\n{\"k\":1}]", "{\n\"k\":1\n}")) {
            assertThat(work.sort(document, "--jsonl --by k").complaint()).contains("this is not JSON lines");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --locale de               | apfel/Apfel/Äpfel/bar/Zoo
            --locale sv -r            | Äpfel/Zoo/bar/Apfel
            --locale de -t, -k2,2 -k1n | 9,ä/10,ä/1,z
            --locale de -d            | ä-a/äb/ä-c
            --locale en-u-kn          | a9/a10
            --locale de -V            | Z/a/ä
            """)
    void plainLinesFollowALanguageToo(String flags, String sorted) {
        String backwards = backwards(sorted.replace("/", " < ")).collect(joining("\n"));

        assertThat(work.sort(backwards, flags).quietOut()).isEqualTo(sorted.replace('/', '\n') + "\n");
        assertThat(work.run("sort -c ./out " + flags).quietOut()).isEmpty();
    }

    @Test
    void plainLinesFoldOtherScriptsOnlyUnderALanguage() {
        assertThat(work.sort("ü\nÜ\n", "-fu").quietOut()).isEqualTo("Ü\nü\n");
        assertThat(work.sort("ü\nÜ\n", "-fu --locale de").quietOut()).isEqualTo("ü\n");
        assertThat(work.sort("a\n", "--locale german").complaint()).contains("not 'german'");
        assertThat(work.sort("a\n", "--locale C").complaint()).contains("not 'C'");
        assertThat(work.sort("é\n", "--locale de -k1.2").complaint()).contains("UTF-8");
    }
}

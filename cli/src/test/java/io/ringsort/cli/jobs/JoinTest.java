package io.ringsort.cli.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinTest {
    private Workspace work;

    @BeforeEach
    void enter(@TempDir Path dir) {
        work = new Workspace(dir);
    }

    private Result join(String left, String right, String flags, String... more) {
        work.write("left", left);
        work.write("right", right);
        try {
            PathUtils.deleteDirectory(Files.createDirectories(work.directory().resolve("out")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return work.runToOut("join ./left ./right ./out " + flags, more);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--map-side", "--left", "--left --map-side", "--full --reducers 3"})
    void agreesWithNestedLoopsOverWhatACsvLibraryReads(String flags) throws IOException {
        Random random = new Random(3);
        List<List<String>> left = rows(random, 3_000);
        List<List<String>> right = rows(random, 900);
        List<List<String>> expected = new ArrayList<>();
        for (List<String> l : left) {
            List<List<String>> matches = right.stream().filter(r -> match(l, r)).toList();
            matches.forEach(r -> expected.add(List.of(l.get(1), l.get(2), l.get(0), r.get(0))));
            if (matches.isEmpty() && flags.matches("--(left|full).*")) {
                expected.add(List.of(l.get(1), l.get(2), l.get(0), ""));
            }
        }
        for (List<String> r : right) {
            if (flags.contains("full") && left.stream().noneMatch(l -> match(l, r))) {
                expected.add(List.of(r.get(1), r.get(2), "", r.get(0)));
            }
        }

        String out = join(
                        "Title\nl,id,kind\n" + print(left, ','),
                        "r;KEY;kind\n" + print(right, ';'),
                        "--on id=key --on kind " + flags)
                .quietOut();

        try (CSVParser parser = CSVParser.parse(out, CSVFormat.RFC4180)) {
            List<List<String>> rows = parser.stream().map(CSVRecord::toList).toList();
            assertThat(rows.get(0)).containsExactly("id", "kind", "l", "r");
            assertThat(rows.stream().skip(1).map(List::toString).sorted().toList())
                    .isEqualTo(expected.stream().map(List::toString).sorted().toList());
        }
    }

    private static boolean match(List<String> left, List<String> right) {
        return left.subList(1, 3).equals(right.subList(1, 3))
                && !left.subList(1, 3).contains("");
    }

    private static List<List<String>> rows(Random random, int count) {
        return Stream.generate(() -> List.of(text(random, 200), text(random, 5), text(random, 3)))
                .limit(count)
                .toList();
    }

    private static String text(Random random, int longest) {
        return random.ints(random.nextInt(longest), 0, 6)
                .collect(StringBuilder::new, (text, i) -> text.append("aé,;\"\n".charAt(i)), StringBuilder::append)
                .toString();
    }

    private static String print(List<List<String>> rows, char separator) throws IOException {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer =
                CSVFormat.RFC4180.builder().setDelimiter(separator).get().print(text)) {
            printer.printRecords(rows);
        }
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-t, --header", "--on id"})
    void filesOfOneSideMayHaveTheirColumnsInAnotherOrder(String flags) {
        work.write("side/0", "");
        work.write("side/a", "id,q,p\n1,5,90\n");
        work.write("side/b", "P,id,q\n80,2,6\n70,3\n");
        work.write("right", "id,w\n1,x\n2,y\n3,z\n");

        assertThat(work.runToOut("join ./side ./right ./out " + flags).quietOut())
                .isEqualTo("id,q,p,w\n1,5,90,x\n2,6,80,y\n3,,70,z\n");

        work.write("side/c", "id,q,price\n4,1,1\n");
        assertThat(work.run("join ./side ./right ./bad " + flags).complaint()).contains("side/c has (id, q, price)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Orders of May", "Orders of May,", "# by Ann, today", "sep=,"})
    void aLineAboveTheHeaderIsNeverTakenForIt(String above) {
        String left = above + "\nid,q\n1,5\n";

        assertThat(join(left, "id,w\n1,x\n", "-t, --header").quietOut()).isEqualTo("id,q,w\n1,5,x\n");
        assertThat(join(left, "id,w\n1,x\n", "--on id").quietOut()).isEqualTo("id,q,w\n1,5,x\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --on 2 --header          | id,name/1,Zoe/2,Al   | n,who/2,Al/9,Zoe     | name,id,n/Al,2,2/Zoe,1,9/
            --on 2=1 --no-header     | 1,Zoe/2,Al           | Al;x/Zoe;y           | Al,2,x/Zoe,1,y/
            --on Currency            | Account,12345,/Currency,EUR,/,,/Payee,Currency,Amount/Al,USD,5 | Currency,rate/USD,2 | Currency,Payee,Amount,rate/USD,Al,5,2/
            --on k --skip 1=         | by k, k/k,a/1,x      | Title/k,b/1,y        | k,a,b/1,x,y/
            --on k --full --footer =1 | k,a/1,x             | k,b/1,2/Total,2      | k,a,b/1,x,2/
            --on k                   | k,a/1,x/k,a/2,y/\032 | k,b/2,z/k,b         | k,a,b/2,y,z/
            --on 1 --no-header --ragged | 1,a/2,b,c   | 1,x/2,y              | 1,a,x/2,b,c,y/
            --on k --left            | k/b//a               | k,b/a,1              | k,b/,/a,1/b,/
            --no-quotes              | 1→"Heroes/2→foo/3→12" | 1→a/2→b/3→c         | 1→"Heroes→a/2→foo→b/3→12"→c/
            --on k --backslash-escapes | k,a/"x\\"y",1     | k;b/x"y;"p,\\"q"     | k,a,b/"x\\"y",1,"p,\\"q"/
            --on k                   | k,a/NA,1/caf\u00e9,2  | k,b/NA,3/cafe\u0301,4 | k,a,b/NA,1,3/caf\u00e9,2,4/
            --on k --null NA         | k,a/NA,1/x,2         | k,b/NA,3/x,4         | k,a,b/x,2,4/
            --on id                  | id,city,city_right/1,a,b | id,"City",zip/1,c,d | id,city,city_right,"City_right2",zip/1,a,b,c,d/
            --on id=key --reducers 3 | id,a                 | key,id               | id,a,id_right/
            """)
    void readsTablesAsSortDoesAndWritesDistinctNames(String flags, String left, String right, String joined) {
        assertThat(join(lines(left), lines(right), flags).quietOut()).isEqualTo(lines(joined));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --on 2      | id,name/1,Zoe/2,Max    | 1,Zoe      | --header or --no-header
            -t,         | id,name/1,Zoe/2,Max    | 1,x        | --header or --no-header
            --on Max    | id,name/1,Zoe/2,Max    | Max/1      | no column 'Max'
            --on a,b    | a,b/1,2                | a,b/1,2    | --on a --on b
            -1 1        | 1→"Heroes/2→foo/3→12"  | 1→a        | --quotes for the first, or --no-quotes
            -1 1        | 1,a/2,b                | 1,x        | if its separator is ','
            --on 1 --no-header | 1,a/2,b/3,c,d   | 1,x        | left:3: the row has 3 cells
            --on k      | k,a/x,2/Total,2        | k,b/x,1    | --footer 1
            """)
    void asksWhereTwoReadingsRemain(String flags, String left, String right, String cause) {
        assertThat(join(lines(left), lines(right), flags).complaint()).contains(cause);
        assertThat(work.directory().resolve("out")).doesNotExist();
    }

    private static String lines(String text) {
        return text.replace('/', '\n').replace('→', '\t');
    }

    @ParameterizedTest
    @ValueSource(strings = {"--reducers 2", "--map-side"})
    void theOutputHasTheMarkAndLineEndsOfTheLeftSide(String mode) {
        assertThat(join("\ufeffk,a\r\n1,x\r\n", "k,b\n1,y\n", "--on k " + mode).quietOut())
                .isEqualTo("\ufeffk,a,b\r\n1,x,y\r\n");
    }

    @Test
    void quotesCanBeTurnedOff() {
        String left = "1\t\"Tall oak\t\"big\"\n";

        assertThat(join(left, "1\tx\n", "").complaint()).contains("left:1:", "--no-quotes");
        assertThat(join(left, "1\tx\n", "--no-quotes").quietOut()).isEqualTo("1\t\"Tall oak\t\"big\"\tx\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "::", "│", "\t"})
    void anySeparatorMayBeAttachedToItsFlag(String between) {
        assertThat(join("1_\"a_b\"_:─\n".replace("_", between), "1" + between + "\"Hi\"!\n", "", "-t" + between)
                        .quietOut())
                .isEqualTo("1_\"a_b\"_:─_\"Hi\"!\n".replace("_", between));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -t,                | 1,a/2,b,c | 1,x/2,y | 1,a,x/2,b,c,y/
            -t, --full         | 1,a,b/2   | 2,y/3,z | 1,a,b,/2,,,y/3,,,z/
            --on id --left     | id,q/1,5  | ''      | id,q/1,5/
            --on id --full     | ''        | w;id/x;1 | id;w/1;x/
            """)
    void anOuterJoinFillsShortRowsAndTakesAnEmptySide(String flags, String left, String right, String joined) {
        assertThat(join(left.replace('/', '\n'), right.replace('/', '\n'), flags)
                        .out())
                .isEqualTo(joined.replace('/', '\n'));
    }
}

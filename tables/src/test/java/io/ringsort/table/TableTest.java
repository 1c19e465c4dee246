package io.ringsort.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.ringsort.buffer.SortSettings;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the API promises beyond the command. */
class TableTest {
    private static final String ORDERS = "day,amount\n2024-01-31,9\n1 Jan 2024,2\n2024-01-31,10\n";
    private static final String SORTED = "day,amount\n1 Jan 2024,2\n2024-01-31,10\n2024-01-31,9\n";

    @TempDir
    Path dir;

    private static Table csv(String text) {
        return Table.csv(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    private static String text(TableResult result) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        result.writeTo(out);
        return out.toString(UTF_8);
    }

    @Test
    void streamsAreFlushedAndLeftOpen() throws IOException {
        Path out = dir.resolve("out");
        try (InputStream in = Files.newInputStream(Files.writeString(dir.resolve("in"), ORDERS));
                OutputStream stream = new BufferedOutputStream(Files.newOutputStream(out))) {
            assertThat(Table.csv(in).by("day:date").by("amount:nr").sortTo(stream))
                    .isEqualTo(3);

            assertThat(out).hasContent(SORTED);
            assertThat(in.read()).isEqualTo(-1);
            stream.write('x');
        }
        assertThat(out).hasContent(SORTED + "x");
    }

    @Test
    void aFileIsCompressedAsItsNameSaysAndMayBeReplacedByItsOwnResult() throws IOException {
        Path file = dir.resolve("orders.csv.gz");
        Table table = Table.csv(file).by("day:date").by("amount:nr");
        csv(ORDERS).by("amount").sortTo(file);

        assertThat(table.firstDisorder())
                .hasValueSatisfying(place -> assertThat(place).contains("orders.csv.gz:3"));
        table.sortTo(file);

        assertThat(new GZIPInputStream(new ByteArrayInputStream(Files.readAllBytes(file))))
                .hasContent(SORTED);
        assertThat(table.firstDisorder()).isEmpty();
        assertThat(text(Table.csv(file, file)
                        .by("day:date")
                        .by("amount:nr")
                        .unique()
                        .merged()))
                .isEqualTo(SORTED);
        assertThatThrownBy(() -> table.sortTo(dir.resolve("out.zst"))).hasMessageContaining("no plug-in");
    }

    @Test
    void aFailureLeavesTheFileAsItWas() throws IOException {
        Path file = Files.writeString(dir.resolve("out"), "old");

        assertThatThrownBy(
                        () -> csv("k\n1\n2\n").by("k").diff(csv("k\n0\n2\n2\n")).writeTo(file))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("the key '2' repeats");

        assertThat(file).hasContent("old");
        assertThat(dir.toFile().list()).containsExactly("out");
    }

    @Test
    void eachSideOfAJoinHasItsOwnFormat() {
        Table left = csv("price,item\n1.50,tea\n").by("price:n");
        Table right = csv("Prices\ncost|note\n1,5|\"big, \"hot\n")
                .skip(1)
                .quotes(false)
                .decimalComma()
                .by("cost");

        assertThat(text(left.join(right, JoinKind.INNER)))
                .isEqualTo("price,item,note\n1.50,tea,\"\"\"big, \"\"hot\"\n");
    }

    @Test
    void aKeyMayHaveMoreRowsThanFitInMemoryOnEitherSide() {
        int many = 12_000;
        String filler = "x".repeat(1000);
        String large = IntStream.range(0, many)
                .mapToObj(i -> "k," + i + filler + "\n")
                .collect(Collectors.joining("", "id,a\n", "z,last\n"));
        String small = "id,b\nk,1\nk,2\nz,3\n";
        SortSettings tiny = SortSettings.defaults().sortMb(1).tempDirs(dir);

        List<String> manyRights = text(csv(small).settings(tiny).by("id").join(csv(large), JoinKind.INNER))
                .lines()
                .toList();
        List<String> manyLefts = text(csv(large).settings(tiny).by("id").join(csv(small), JoinKind.INNER))
                .lines()
                .toList();

        for (int i = 0; i < 2 * many; i++) {
            assertEquals("k," + (1 + i / many) + "," + i % many + filler, manyRights.get(1 + i));
            assertEquals("k," + i / 2 + filler + "," + (1 + i % 2), manyLefts.get(1 + i));
        }
        assertThat(manyRights.subList(1 + 2 * many, manyRights.size())).containsExactly("z,3,last");
        assertThat(manyLefts.subList(1 + 2 * many, manyLefts.size())).containsExactly("z,last,3");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void sumsAreExactAtAnySize() {
        Random random = new Random(5);
        Map<Integer, BigDecimal> sums = new TreeMap<>();
        StringBuilder rows = new StringBuilder("k,n\n");
        for (int i = 0; i < 20_000; i++) {
            int key = random.nextInt(300);
            BigInteger digits = new BigInteger(1 + key % 75, random);
            BigDecimal value =
                    new BigDecimal(random.nextInt(4) == 0 ? digits.negate() : digits, random.nextInt(1 + key % 23));
            sums.merge(key, value, BigDecimal::add);
            rows.append(key).append(',').append(value).append('\n');
        }

        assertThat(text(csv(rows.toString()).by("k:n").group(Aggregate.sum("n")))
                        .lines()
                        .skip(1))
                .containsExactlyElementsOf(sums.entrySet().stream()
                        .map(sum -> sum.getKey() + "," + sum.getValue().toPlainString())
                        .toList());
    }

    @Test
    void whatWouldBePassedOverIsRefused() {
        Table once = csv(ORDERS).by("day");
        text(once.sorted());

        assertThatThrownBy(() -> text(once.sorted())).hasMessageContaining("only once");
        assertThatThrownBy(() -> csv(ORDERS).limit(1).group(Aggregate.count())).hasMessageContaining("for a sort");
        assertThatThrownBy(() -> Table.jsonLines(dir).separator(";")).hasMessageContaining("is for CSV");
        assertThatThrownBy(() -> text(csv(ORDERS).by("day").diff(Table.jsonLines(InputStream.nullInputStream()))))
                .hasMessageContaining("cannot mix");
    }

    @Test
    void eachSideOfADiffHasItsOwnWordsForNull() {
        Table older = Table.csv(new ByteArrayInputStream("k,a\n1,\n2,?\n3,\n".getBytes(UTF_8)))
                .nulls("?");
        Table newer = Table.csv(new ByteArrayInputStream("k,a\n1,NA\n2,NA\n3,?\n".getBytes(UTF_8)))
                .nulls("NA");
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        older.by("k").diff(newer).writeTo(out);

        assertThat(out.toString(UTF_8)).isEqualTo("change,changed_columns,k,a\nchanged,a,3,?\n");
    }
}

package io.ringsort.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TaskContext;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvInputTest {
    record Note(int id, String text) {}

    enum State {
        PAID,
        ON_HOLD
    }

    static final class Order {
        private long orderId;
        private BigDecimal amount;
        private double share;
        private LocalDate day;
        private Instant seen;
        private Optional<Integer> count;
        private Boolean gift;
        private State state;
        private Duration wait;
        private String note;

        @Override
        public String toString() {
            return Arrays.asList(orderId, amount, share, day, seen, count, gift, state, wait, note)
                    .toString();
        }
    }

    @TempDir
    Path dir;

    private InputFiles divided(String text, long splitBytes) throws IOException {
        return InputFiles.of(Files.writeString(dir.resolve("in.csv"), text).toString())
                .maxSplitBytes(splitBytes);
    }

    /** Reads each range as a task would, without the cost of a job. */
    private static <T> List<T> read(CsvInput<T> input) throws IOException {
        TaskContext task = (TaskContext) Proxy.newProxyInstance(
                TaskContext.class.getClassLoader(),
                new Class<?>[] {TaskContext.class},
                (proxy, method, arguments) -> method.getName().equals("files") ? FileStore.local() : Optional.empty());
        List<T> rows = new ArrayList<>();
        for (Split split : input.splits(task)) {
            try (RecordReader<Long, T> reader = input.open(split.ranges().get(0), task)) {
                while (reader.next()) {
                    rows.add(reader.value());
                }
            }
        }
        return rows;
    }

    /** With nothing but quotes and line ends in the cells, both readings of a line stay possible for long. */
    @ParameterizedTest
    @CsvSource({"'a,\"/', 8, 60, 5", "'ab ,\"/', 60, 9000, 4999", "'\"/', 9, 20000, 30011", "'1,/', 90000, 12, 20011"})
    void everyRowIsReadOnceHoweverTheFileIsDivided(String alphabet, int longest, int count, int splitBytes)
            throws IOException {
        Random random = new Random(count);
        List<Note> notes = new ArrayList<>();
        StringBuilder file = new StringBuilder("\ufeffMy notes\r\ntext,id\r\n");
        for (int id = 0; id < count; id++) {
            String text = random.ints(random.nextInt(longest), 0, alphabet.length())
                    .mapToObj(i -> alphabet.substring(i, i + 1).replace('/', '\n'))
                    .collect(Collectors.joining());
            notes.add(new Note(id, text));
            file.append('"')
                    .append(text.replace("\"", "\"\""))
                    .append("\",")
                    .append(id)
                    .append("\r\n");
        }

        assertEquals(notes, read(CsvInput.of(divided(file.toString().strip() + "\u001a", splitBytes), Note.class)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aFileMayBeDividedAtEveryByte(String end) throws IOException {
        record Line(String text) {}
        String notes = "\ufeff# note/text;id/\"é/\"\"/\";1//a\"b;2/\"/text;id/\";3";
        String lines = "text/a//\"/\"/b/";

        assertThat(read(CsvInput.of(divided(notes.replace("/", end), 1), Note.class)))
                .containsExactly(
                        new Note(1, "é" + end + '"' + end), new Note(2, "a\"b"), new Note(3, end + "text;id" + end));
        assertThat(read(CsvInput.of(divided(lines.replace("/", end), 1), Line.class)))
                .map(Line::text)
                .containsExactly("a", "", end, "b");
    }

    @Test
    void aFileWithoutQuotesIsDividedToo() throws IOException {
        String text = "x".repeat(1000);
        List<Note> notes =
                IntStream.range(0, 20_000).mapToObj(id -> new Note(id, text)).toList();
        String file =
                notes.stream().map(note -> note.id + "," + text).collect(Collectors.joining("\n", "id,text\n", "\n"));

        assertEquals(notes, read(CsvInput.of(divided(file, 9_200_000), Note.class)));
    }

    @Test
    void aFileThatCanOnlyBeReadFromItsStartIsReadOnce() throws IOException {
        String text = "id;text\n1;é\n2;b\n";
        List<Note> notes = List.of(new Note(1, "é"), new Note(2, "b"));
        InputFiles files = divided(text + "Total;3\n", 4);

        assertThat(read(CsvInput.of(files, Note.class).format(csv -> csv.footer(1))))
                .isEqualTo(notes);
        Files.writeString(dir.resolve("in.csv"), text, StandardCharsets.UTF_16);
        assertThat(read(CsvInput.of(files, Note.class))).isEqualTo(notes);
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(dir.resolve("in.csv")))) {
            gzip.write(text.getBytes(UTF_8));
        }
        assertThat(read(CsvInput.of(files, Note.class))).isEqualTo(notes);
    }

    @Test
    void fieldsTakeTheColumnsOfTheirNames() throws IOException {
        InputFiles files = divided("""
                Note,Order ID,amount,share,day,seen,count,gift,state,wait,other
                "a, b","1,200",$9.50,18%,31 Jan 2024,2024-01-31T10:00:00.5+01:00,3,yes,on hold,PT2H,x
                ,2,NA,-inf
                """, 1000);

        assertThat(read(CsvInput.of(files, Order.class)))
                .map(Order::toString)
                .containsExactly(
                        "[1200, 9.50, 0.18, 2024-01-31, 2024-01-31T09:00:00.500Z, Optional[3], true, ON_HOLD, PT2H, a, b]",
                        "[2, null, -Infinity, null, null, Optional.empty, null, null, null, ]");
    }

    @Test
    void theFormatCanBeGiven() throws IOException {
        record Price(LocalDate day, float price) {}
        CsvInput<Price> input = CsvInput.of(divided("31.1.2024;1,5\n", 5), Price.class);

        assertThat(read(input.format(csv -> csv.header(false).decimalComma()).datePattern("d.M.yyyy")))
                .containsExactly(new Price(LocalDate.of(2024, 1, 31), 1.5f));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.5,a        | in.csv:203: in the column 'id', '1.5' is not a value of type Integer
            3000000000,a | in.csv:203: in the column 'id', '3000000000' is not a value of type Integer
            ,a           | in.csv:203: in the column 'id', an empty cell is not a value of type int
            1,a,b        | in.csv:203: the row has 3 cells
            1,"a         | in.csv:203: a quote is never closed
            Total,5      | in.csv:203: 'Total' may start a footer
            """)
    void aBadRowIsNamedByItsLineInAnyRange(String row, String cause) throws IOException {
        InputFiles files = divided("id,text\n" + "1,\"a\nb\"\n".repeat(100) + "2,c\n" + row + "\n", 100);

        assertThatThrownBy(() -> read(CsvInput.of(files, Note.class))).hasMessageContaining(cause);
    }

    @Test
    void aClassThatDoesNotFitIsRefused() {
        record Tagged(List<String> tags) {}

        assertThatThrownBy(() -> CsvInput.of("in.csv", Tagged.class)).hasMessageContaining("the field tags");
        assertThatThrownBy(() -> read(CsvInput.of(divided("id,note\n1,a\n", 100), Note.class)))
                .hasMessageContaining("no column 'text'");
    }

    @Test
    void valuesThatTheFileDoesNotHoldAreNotMadeUp() {
        record Ratio(float ratio) {}

        assertThatThrownBy(() -> read(CsvInput.of(divided("ratio\n1e50\n", 100), Ratio.class)))
                .hasMessageContaining("'1e50' is not a value of type Float");
        assertThatThrownBy(() ->
                        read(CsvInput.of(divided("1\n2\n", 100), Note.class).format(csv -> csv.header(false))))
                .hasMessageContaining("fewer columns (1) than the class has fields (2)");
    }
}

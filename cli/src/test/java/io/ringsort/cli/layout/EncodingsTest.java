package io.ringsort.cli.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingsTest {
    private static final String TABLE = "Größe\tv\r\n€\t1\r\né\t2\r\nz\t3\r\n";
    private static final String SORTED = "Größe\tv\r\nz\t3\r\né\t2\r\n€\t1\r\n";

    private Workspace work;

    @BeforeEach
    void enter(@TempDir Path dir) {
        work = new Workspace(dir);
    }

    private void write(String name, String text, String encoding) throws IOException {
        Files.writeString(work.directory().resolve(name), text, Charset.forName(encoding));
    }

    private String read(String name, String encoding) throws IOException {
        return Files.readString(work.directory().resolve(name), Charset.forName(encoding));
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-16LE, true, ''",
        "UTF-16BE, true, --encoding windows-1252",
        "UTF-32LE, true, ''",
        "UTF-16LE, false, --encoding UTF-16LE",
        "windows-1252, false, --encoding cp1252",
        "GB18030, false, --encoding GB18030"
    })
    void theOutputIsInTheEncodingThatAMarkOrTheFlagNames(String encoding, boolean marked, String flags)
            throws IOException {
        String mark = marked ? "\ufeff" : "";
        write("in", mark + TABLE, encoding);
        write("json", mark + "{\"é\":\"€\"}\n{\"é\":\"é\"}\n", encoding);

        work.run("sort --csv --by Größe -o ./out ./in " + flags).quietOut();
        work.run("sort --jsonl --by é -o ./json ./json " + flags).quietOut();
        work.run("join --on Größe ./in ./out ./joined " + flags).quietOut();

        assertThat(work.directory().resolve("out")).hasBinaryContent((mark + SORTED).getBytes(encoding));
        assertThat(read("json", encoding)).endsWith("{\"é\":\"é\"}\n{\"é\":\"€\"}\n");
        assertThat(work.directory().resolve("joined/part-r-00000"))
                .hasBinaryContent((mark + "Größe\tv\tv_right\r\nz\t3\t3\r\né\t2\t2\r\n€\t1\t1\r\n").getBytes(encoding));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1252 | --by Größe                      | --encoding windows-1252
            windows-1252 | --header --by 1:f               | in:2: in the column '1', '\ufffd' is not UTF-8
            windows-1252 | --header --by 1 --locale de     | --encoding windows-1252
            windows-1252 | --by v --encoding US-ASCII      | not all in the encoding
            UTF-16LE     | --by v                          | --encoding UTF-16LE
            UTF-16LE     | --by v --encoding UTF-16        | has no byte order mark
            UTF-8        | --by v --encoding klingon       | not 'klingon'
            """)
    void noEncodingIsGuessed(String encoding, String flags, String cause) throws IOException {
        write("in", TABLE, encoding);

        assertThat(work.run("sort --csv -o ./out ./in " + flags).complaint()).contains(cause);
    }

    @Test
    void theSidesOfAJoinMayDifferIfBothAreNamed() throws IOException {
        write("old", "k,a\né,1\n", "windows-1252");
        work.write("new", "k,b\né,東\n");

        assertThat(work.run("join --on k ./new ./old ./out").complaint()).contains("old:2 is not in UTF-8");
        assertThat(work.run("join --on k --encoding cp1252=UTF-8 ./old ./new ./out")
                        .complaint())
                .contains("cannot be written");
        assertThat(work.runToOut("join --on k --encoding UTF-8=cp1252 ./new ./old ./out")
                        .quietOut())
                .isEqualTo("k,b,a\né,東,1\n");
    }

    @Test
    void aTableIsCompressedAsItsOutputsNameSaysAndPlainLinesAreNot() throws IOException {
        write("in", "\ufeff" + TABLE, "UTF-16LE");
        work.write("lines", "b\na\n");

        work.run("sort --csv --by Größe -o ./out.csv.gz ./in").quietOut();
        work.run("sort --csv --by v:n -o ./again ./out.csv.gz").quietOut();
        work.run("sort -o ./lines.gz ./lines").quietOut();

        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(work.directory().resolve("out.csv.gz")))) {
            assertThat(new String(in.readAllBytes(), "UTF-16LE")).isEqualTo("\ufeff" + SORTED);
        }
        assertThat(read("again", "UTF-16LE")).isEqualTo("\ufeff" + TABLE);
        assertThat(work.read("lines.gz")).isEqualTo("a\nb\n");
    }
}

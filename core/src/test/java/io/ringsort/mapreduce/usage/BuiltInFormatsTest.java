package io.ringsort.mapreduce.usage;

import static io.ringsort.codec.Nothing.NOTHING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.FixedLengthInput;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInFormatsTest extends JobFixture {
    private <K> Job copy(InputFormat<K, Text> input) {
        return Job.reading(input)
                .map(Codecs.STRING, Codecs.TEXT, (key, value, out) -> out.emit(key.toString(), value))
                .writing(out().separator("="));
    }

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 100})
    void aMapOnlyJobWritesEachLineOnceInInputOrder(int splitBytes) throws IOException {
        run(copy(TextInput.of(
                InputFiles.of(write("in", "\ufeffb\r\na\r\n\r\nc\r文")).maxSplitBytes(splitBytes))));

        assertThat(lines("out")).containsExactly("0=b", "6=a", "9=", "11=c", "13=文");
        assertThat(names("out")).startsWith("_SUCCESS", "part-m-00000");
    }

    @Test
    void aDelimiterThatOverlapsItselfKeepsItsFileWhole() throws IOException {
        run(copy(TextInput.of(InputFiles.of(write("in", "p;;;q;;r")).maxSplitBytes(2))
                .delimiter(";;")));

        assertThat(read("out/part-m-00000")).isEqualTo("0=p\n3=;q\n7=r\n");
    }

    @Test
    void countsTheLinesThatItSkipsForTheirLength() throws IOException {
        String in = write("in", "a\n" + "x".repeat(1_000_000) + "\nb\n");

        JobResult result =
                run(copy(TextInput.of(InputFiles.of(in).maxSplitBytes(300_000)).maxLength(10)));

        assertThat(lines("out")).containsExactly("0=a", "1000003=b");
        assertThat(result.counters().get(StandardCounter.LONG_LINES_SKIPPED)).isEqualTo(1);
    }

    @Test
    void aLineLargerThanTheSortBufferComesThrough() throws IOException {
        String huge = "x".repeat(3 << 20);

        run(wordCount(write("in", "y\n" + huge + "\na\n" + huge)));

        assertThat(lines("out").equals(List.of("a\t1", huge + "\t2", "y\t1"))).isTrue();
    }

    @Test
    void readsEveryMemberOfAGzipFileAsOneSplit() throws IOException {
        write("in/a.gz", gzip("\ufeffone\ntw", "o\n"));
        write("in/b.GZ", new byte[0]);
        try (OutputStream out = new DeflaterOutputStream(Files.newOutputStream(dir.resolve("in/c.deflate")))) {
            out.write("three".getBytes(UTF_8));
        }

        run(copy(TextInput.of(InputFiles.of(path("in")).maxSplitBytes(4))));

        assertThat(lines("out")).containsExactly("0=one", "7=two", "0=three");
        assertThat(names("out")).hasSize(4);
    }

    @Test
    void aGzipFileCutAnywhereFailsTheJob() throws IOException {
        byte[] whole = gzip("one\ntwo\n");
        for (int length = 1; length < whole.length; length++) {
            String in = write("cut.gz", Arrays.copyOf(whole, length));

            assertThatThrownBy(() -> run(wordCount(in)))
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining(in);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".bz2", ".zst", ".xz", ".snappy", ".lz4", ".zip"})
    void refusesOtherCompressionByName(String suffix) throws IOException {
        Job job = wordCount(write("in" + suffix, "BZh9"));

        assertThatThrownBy(() -> LocalRunner.submit(job)).hasMessageContainingAll(path("in" + suffix), "not supported");
    }

    @Test
    void refusesUtf16AndPassesOtherBytesUntouched() throws IOException {
        Job wide = wordCount(write("wide", "\ufeffa b".getBytes(UTF_16LE)));
        assertThatThrownBy(() -> run(wide)).hasMessageContainingAll(path("wide"), "UTF-16");

        run(wordCount(write("latin", "\u00ff\u00fe caf\u00e9".getBytes(ISO_8859_1))));

        assertThat(dir.resolve("out/part-r-00000"))
                .usingCharset(ISO_8859_1)
                .hasContent("caf\u00e9\t1\n\u00ff\u00fe\t1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\ufeff", "\n\n\r\n", "an empty directory"})
    void nothingToDoStillGivesPartFiles(String input) throws IOException {
        Files.createDirectory(dir.resolve("in"));
        if (!input.contains("directory")) {
            write("in/file", input);
        }

        run(words(path("in"))
                .totalOrder()
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(out()));

        assertThat(names("out")).containsExactly("_SUCCESS", "part-r-00000", "part-r-00001");
        assertThat(lines("out")).isEmpty();
    }

    @Test
    void cutsKeyValueLinesAtTheFirstSeparator() throws IOException {
        run(copy(TextInput.of(write("in", "a::b::c\nno:value\n::v\nk::\n")).asKeyValues("::")));

        assertThat(lines("out")).containsExactly("a=b::c", "no:value=", "=v", "k=");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 7, 100})
    void readsEachFixedLengthRecordOnce(int splitBytes) throws IOException {
        InputFiles files = InputFiles.of(write("in", "aaabbbcccddd"), write("more.gz", gzip("eeeff", "f")));

        run(copy(FixedLengthInput.of(3, files.maxSplitBytes(splitBytes))));

        assertThat(lines("out")).containsExactly("0=aaa", "3=bbb", "6=ccc", "9=ddd", "0=eee", "3=fff");
    }

    @Test
    void refusesAPartialRecord() throws IOException {
        Job plain = copy(FixedLengthInput.of(3, write("in", "aaab")));
        Job compressed = copy(FixedLengthInput.of(3, write("in.gz", gzip("aaab"))));

        assertThatThrownBy(() -> LocalRunner.submit(plain)).hasMessageContainingAll(path("in"), "4 bytes", "3-byte");
        assertThatThrownBy(() -> run(compressed))
                .hasMessageContainingAll("offset 3 of " + path("in.gz"), "1 bytes into");
    }

    @Test
    void writesEachKindOfFieldAsHadoopDoes() throws IOException {
        run(words(write("in", "x"))
                .reduce((word, counts, out) -> {
                    out.emit(0, Long.MAX_VALUE);
                    out.emit(Long.MIN_VALUE, -7);
                    out.emit(new byte[] {1, -1}, 2.5);
                    out.emit(NOTHING, "value");
                    out.emit("key", NOTHING);
                    out.emit(NOTHING, NOTHING);
                })
                .writing(out().gzip()));

        try (InputStream in = new GZIPInputStream(Files.newInputStream(dir.resolve("out/part-r-00000.gz")))) {
            assertThat(in).hasContent("0\t9223372036854775807\n-9223372036854775808\t-7\n01 ff\t2.5\nvalue\nkey\n");
        }
    }

    @Test
    void readsHadoopsPropertiesWhereTheCodeSetsNothing() throws IOException {
        Map<String, String> properties = Map.of(
                "mapreduce.job.reduces", "2",
                "textinputformat.record.delimiter", ";",
                "mapreduce.output.textoutputformat.separator", ",");
        Job job = wordCount(write("in", "a;b;a"));
        properties.forEach(System::setProperty);
        try {
            run(job);
        } finally {
            properties.keySet().forEach(System::clearProperty);
        }

        assertThat(read("out/part-r-00000")).isEqualTo("a,2\n");
        assertThat(read("out/part-r-00001")).isEqualTo("b,1\n");
    }

    private Job emitting(Object key, Object value, TextOutput output) throws IOException {
        return words(write("in", "x"))
                .reduce((word, counts, out) -> out.emit(key, value))
                .writing(output);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "a\rb", "a line that fills several words\r\n", "eight by\ntes and more"})
    void aLineEndInAKeyOrValueFailsTheJob(String text) throws IOException {
        for (Object field : List.of(text, Text.of(text), List.of(text))) {
            for (Job job : List.of(
                    emitting(field, 1, out()), emitting("k", field, out().gzip()), emitting(NOTHING, field, out()))) {
                assertThatThrownBy(() -> run(job))
                        .isInstanceOf(JobException.class)
                        .hasMessageContainingAll(
                                text.replace("\n", "\\n").replace("\r", "\\r"), "RecordOutput", "verbatim()");
            }
        }
        assertThat(names("")).containsExactly("in");
    }

    @Test
    void verbatimTextKeepsItsLineEnds() throws IOException {
        run(emitting("a\nb", "c\r", out().verbatim().separator(",")));

        assertThat(read("out/part-r-00000")).isEqualTo("a\nb,c\r\n");
    }

    @Test
    void separatorsPassInAFieldAndMayEndALine() throws IOException {
        run(emitting("a\tb", "c\td", out().separator("\n")));

        assertThat(read("out/part-r-00000")).isEqualTo("a\tb\nc\td\n");
    }

    @Test
    void textWithHivesSeparatorIsNotTakenForAContainer() throws IOException {
        run(wordCount(write("a", "Obj\u0001first\n"), write("b", "LZIP\u0001second\n")));

        assertThat(lines("out")).containsExactly("LZIP\u0001second\t1", "Obj\u0001first\t1");
    }

    @Test
    void theHeadersOfAvroAndLzipAreRefusedAsText() throws IOException {
        for (String header : List.of(
                "Obj\u0001\u0004\u0016avro.schema",
                "Obj\u0001\u0006\u0008user",
                "Obj\u0001\u0003\u00c4\u0001\u0014avro.codec",
                "LZIP\u0001\u000c\0")) {
            Job job = wordCount(write("in", header.getBytes(ISO_8859_1)));

            assertThatThrownBy(() -> run(job)).hasMessageContaining("is not text");
        }
    }
}

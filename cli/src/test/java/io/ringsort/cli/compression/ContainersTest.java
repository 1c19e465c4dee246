package io.ringsort.cli.compression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever reads text gets the lines that a file holds, or refuses it. It never takes the container's own bytes for lines. */
class ContainersTest {
    private static final String TEXT = "name\nb\na\n";

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tar           | in        | a tar archive
            tar gz        | in        | a tar archive
            tar gz        | in.tar.gz | a tar archive
            tar zstd      | in.zst    | a tar archive
            tar xz        | in.csv    | a tar archive
            zip           | in.xlsx   | a zip archive
            ar            | in        | an ar archive
            gz gz         | in.gz     | compressed with gzip
            lz4-framed    | in        | compressed with lz4
            lzma          | in        | compressed with lzma
            snappy-framed | in        | compressed with Snappy
            """)
    void containerIsRefusedByName(String layers, String name, String cause) throws IOException {
        byte[] bytes = TEXT.getBytes(UTF_8);
        for (String layer : layers.split(" ")) {
            bytes = List.of("tar", "zip", "ar").contains(layer) ? archive(layer, bytes) : compress(layer, bytes);
        }
        Files.write(dir.resolve(name), bytes);

        assertThat(readEveryWay(name))
                .allSatisfy(result -> assertThat(result.complaint()).contains(name, cause));
        assertThat(dir.toFile().list()).containsExactly(name);
    }

    @ParameterizedTest
    @ValueSource(ints = {0x50, 0x5f})
    void zstdMayStartWithASkippableFrame(int firstByte) throws IOException {
        try (OutputStream file = Files.newOutputStream(dir.resolve("in"))) {
            file.write(new byte[] {(byte) firstByte, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 'x', '\n'});
            file.write(compress("zstd", TEXT.getBytes(UTF_8)));
        }

        assertReadAsText();
    }

    @Test
    void zstdMayHaveTheLargestWindow() throws IOException {
        byte[] frame = zstd(TEXT.getBytes(UTF_8));
        assertThat(frame[4]).as("the flags of a frame whose window follows").isZero();
        frame[5] = (byte) ((31 - 10) << 3);
        Files.write(dir.resolve("in"), frame);

        assertReadAsText();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PK", "PAR1", "BZh9", "LZIP", "Rar!", "SEQ", "Obj", "ARROW1", "!<arch>", "7z", "ustar"})
    void textMayStartLikeAContainer(String word) {
        String text = (word + "\n").repeat(300);

        assertThat(new Workspace(dir).sort(text, "--decompress").quietOut()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"gz, GZIP", "bz2, BZIP2", "zst, ZSTD", ".xz, XZ", "GZIP, GZIP"})
    void formatMayBeNamedByItsSuffix(String name, Format format) throws IOException {
        Workspace work = new Workspace(dir);
        work.write("in", TEXT);

        work.run("sort -o ./out ./in --write-as", name).quietOut();

        assertThat(Format.recognize(Files.readAllBytes(dir.resolve("out")))).isEqualTo(format);
        assertThat(Format.ofFileName("a.b/table.csv." + name)).isEqualTo(format);
        assertThat(Format.ofFileName("a." + name + "/table")).isNull();
    }

    private void assertReadAsText() {
        assertThat(readEveryWay("in")).allSatisfy(Result::quietOut);
        assertThat(Stream.of("lines", "rows", "words").map(new Workspace(dir)::read))
                .containsExactly("a\nb\nname\n", "name\na\nb\n", "a\t1\nb\t1\nname\t1\n");
    }

    private List<Result> readEveryWay(String name) {
        Workspace work = new Workspace(dir);
        return List.of(
                work.run("sort --decompress -o ./lines ./" + name),
                work.run("sort --csv --by name -o ./rows ./" + name),
                work.run("wordcount ./" + name + " ./words"));
    }

    private byte[] archive(String format, byte[] content) throws IOException {
        Path member = Files.write(dir.resolve("member"), content);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArchiveOutputStream<ArchiveEntry> out =
                new ArchiveStreamFactory().createArchiveOutputStream(format, bytes)) {
            out.putArchiveEntry(out.createArchiveEntry(member, "member"));
            out.write(content);
            out.closeArchiveEntry();
        }
        Files.delete(member);
        return bytes.toByteArray();
    }

    private static byte[] compress(String format, byte[] content) throws IOException {
        if (format.equals("zstd")) {
            return zstd(content);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] zstd(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStreamNoFinalizer(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }
}

package io.ringsort.hadoop.internal.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.mapreduce.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CutFilesTest {
    @ParameterizedTest
    @ValueSource(strings = {".bz2", ".snappy", ".lz4"})
    void fileOfHadoopsCodecsIsReadWholeOrFails(String suffix) throws IOException {
        Compression format = new HadoopFileStore(new JobConf()).compressionFor(suffix);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = format.compress(file)) {
            out.write("one line, and another line\n".getBytes(UTF_8));
        }
        int member = file.size();
        file.write(file.toByteArray());

        for (int length = 1; length <= file.size(); length++) {
            InputStream cut = new ByteArrayInputStream(file.toByteArray(), 0, length);
            if (length % member == 0) {
                assertThat(read(format, cut)).isEqualTo("one line, and another line\n".repeat(length / member));
            } else {
                assertThatThrownBy(() -> read(format, cut), "cut at %d", length).isInstanceOf(Exception.class);
            }
        }
    }

    @Test
    void bzip2WithADamagedMarkerOrChecksumFails() throws IOException {
        String text = IntStream.range(0, 50_000).mapToObj(n -> n + "\n").collect(Collectors.joining());

        ByteArrayOutputStream written = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(written, 1)) {
            out.write(text.getBytes(UTF_8));
        }
        byte[] file = written.toByteArray();
        Compression format = new HadoopFileStore(new JobConf()).compressionFor(".bz2");
        List<Integer> markers = blockMarkers(file);
        assertThat(markers).hasSize(3);
        assertThat(read(format, new ByteArrayInputStream(file)).equals(text)).isTrue();

        int inStreamChecksum = (file.length - 2) * Byte.SIZE;
        for (int bit : List.of(markers.get(0) + 5, markers.get(1), markers.get(2) + 47, inStreamChecksum)) {
            byte[] damaged = file.clone();
            damaged[bit / Byte.SIZE] ^= (byte) (0x80 >> bit % Byte.SIZE);

            assertThatThrownBy(() -> read(format, new ByteArrayInputStream(damaged)), "bit %d", bit)
                    .isInstanceOf(IOException.class);
        }
    }

    /** Returns the numbers of the bits at which blocks start. */
    private static List<Integer> blockMarkers(byte[] file) {
        List<Integer> starts = new ArrayList<>();
        long window = 0;
        for (int bit = 0; bit < file.length * Byte.SIZE; bit++) {
            window = window << 1 | file[bit / Byte.SIZE] >> 7 - bit % Byte.SIZE & 1;
            if ((window & 0xffff_ffff_ffffL) == 0x3141_5926_5359L) {
                starts.add(bit - 47);
            }
        }
        return starts;
    }

    @ParameterizedTest
    @ValueSource(strings = {".snappy", ".lz4"})
    void blockThatIsCutBetweenItsChunksFails(String suffix) throws IOException {
        String text = "a line that compresses well\n".repeat(40_000);
        Compression format = new HadoopFileStore(new JobConf()).compressionFor(suffix);
        byte[] file = compress(format, text);
        int afterFirstChunk = 2 * Integer.BYTES + ByteBuffer.wrap(file).getInt(Integer.BYTES);

        assertThat(read(format, new ByteArrayInputStream(file)).equals(text)).isTrue();
        assertThatThrownBy(() -> read(format, new ByteArrayInputStream(file, 0, afterFirstChunk)))
                .hasMessageContaining("cut short");
    }

    @ParameterizedTest
    @ValueSource(strings = {".bz2", ".snappy", ".lz4"})
    void emptyPartFileIsReadAsEmpty(String suffix) throws IOException {
        Compression format = new HadoopFileStore(new JobConf()).compressionFor(suffix);

        assertThat(read(format, new ByteArrayInputStream(compress(format, "")))).isEmpty();
    }

    private static byte[] compress(Compression format, String text) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = format.compress(file)) {
            out.write(text.getBytes(UTF_8));
        }
        return file.toByteArray();
    }

    private static String read(Compression format, InputStream stored) throws IOException {
        try (InputStream in = format.decompress(stored)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}

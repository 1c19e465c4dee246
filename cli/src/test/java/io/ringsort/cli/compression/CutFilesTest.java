package io.ringsort.cli.compression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.mapreduce.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CutFilesTest {
    private static final String TEXT = "one line, and another line\n";

    static Stream<Compression> formats() {
        return Stream.of(new Bzip2(), new Xz(), new Zstd(), new Gzip());
    }

    @ParameterizedTest
    @MethodSource("formats")
    void fileIsReadWholeOrFails(Compression format) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = format.compress(file)) {
            out.write(TEXT.getBytes(UTF_8));
        }
        int member = file.size();
        file.write(file.toByteArray());
        assertThat(format.recognizes(Arrays.copyOf(file.toByteArray(), 16))).isTrue();
        assertThat(format.recognizes("BZh9 is a word".getBytes(UTF_8))).isFalse();

        for (int length = 1; length <= file.size(); length++) {
            byte[] cut = Arrays.copyOf(file.toByteArray(), length);
            if (length % member == 0) {
                assertThat(read(format, cut)).isEqualTo(TEXT.repeat(length / member));
            } else {
                assertThatThrownBy(() -> read(format, cut), "cut at %d", length).isInstanceOf(IOException.class);
            }
        }
        file.write("junk after the end".getBytes(UTF_8));
        assertThatThrownBy(() -> read(format, file.toByteArray())).isInstanceOf(IOException.class);
    }

    private static String read(Compression format, byte[] stored) throws IOException {
        try (InputStream in = format.decompress(new ByteArrayInputStream(stored))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}

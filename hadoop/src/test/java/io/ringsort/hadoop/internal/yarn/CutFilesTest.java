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
import org.apache.hadoop.mapred.JobConf;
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

    private static String read(Compression format, InputStream stored) throws IOException {
        try (InputStream in = format.decompress(stored)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}

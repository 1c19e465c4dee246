package io.ringsort.cli.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompressedOutputTest extends StreamFixture {
    private static final String COMPRESS = " -Dmapreduce.output.fileoutputformat.compress";
    private static final String CODECS = "org.apache.hadoop.io.compress.";

    @ParameterizedTest
    @CsvSource({
        COMPRESS + "=true, .deflate",
        "-Dmapred.output.compress=TRUE -Dmapred.output.compression.codec=" + CODECS + "GzipCodec, .gz",
        COMPRESS + ".codec=" + CODECS + "SnappyCodec" + COMPRESS + ".type=BLOCK, ''"
    })
    void thePartFilesAreCompressedAsHadoopsPropertiesSay(String properties, String suffix) throws IOException {
        Workspace work = new Workspace(dir);
        work.write("in", "b\t1\na\t2\n");

        assertThat(work.run("stream " + properties + " --mapper cat ./in ./out").exitCode())
                .isZero();

        try (InputStream stored = Files.newInputStream(dir.resolve("out/part-r-00000" + suffix))) {
            assertThat(
                            switch (suffix) {
                                case ".gz" -> new GZIPInputStream(stored);
                                case ".deflate" -> new InflaterInputStream(stored);
                                default -> stored;
                            })
                    .hasContent("a\t2\nb\t1\n");
        }
    }

    @Test
    void aCodecThatItCannotWriteIsRefused() {
        assertThat(stream(
                                "a\n",
                                "stream" + COMPRESS + "=true" + COMPRESS + ".codec=" + CODECS + "SnappyCodec --mapper",
                                "cat")
                        .complaint())
                .contains("SnappyCodec is refused", "GzipCodec");
        assertThat(dir.toFile().list()).containsExactly("in");
    }
}

package io.ringsort.hadoop.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BufferedLocalFileSystemTest {
    private final Random random = new Random(5);
    private final byte[] contents = new byte[300_001];
    private File file;
    private Path path;
    private FileSystem files;

    @BeforeEach
    void write(@TempDir File directory) throws IOException {
        Configuration conf = new Configuration(false);
        BufferedLocalFileSystem.offerTo(conf);
        files = FileSystem.getLocal(conf);
        assertThat(files).isInstanceOf(BufferedLocalFileSystem.class);
        file = new File(directory, "data");
        path = new Path(file.toURI());
        random.nextBytes(contents);
        try (OutputStream out = files.create(path)) {
            out.write(contents);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anyWalkThroughAFileFindsItsBytes(boolean hasChecksums) throws IOException {
        assertThat(hasChecksums || new File(file.getParent(), ".data.crc").delete())
                .isTrue();
        try (FSDataInputStream in = files.open(path)) {
            int at = 0;
            for (int step = 0; step < 2000; step++) {
                int wanted = 1 + random.nextInt(1 << random.nextInt(18));
                int left = Math.min(wanted, contents.length - at);
                switch (random.nextInt(4)) {
                    case 0 -> assertThat(in.read()).isEqualTo(left == 0 ? -1 : contents[at++] & 0xff);
                    case 1 -> {
                        byte[] bytes = new byte[wanted];
                        assertThat(in.read(bytes)).isEqualTo(left == 0 ? -1 : left);
                        assertThat(Arrays.mismatch(bytes, 0, left, contents, at, at + left))
                                .isNegative();
                        at += left;
                    }
                    case 2 -> {
                        assertThat(in.skip(wanted)).isEqualTo(left);
                        at += left;
                    }
                    default -> {
                        at = Math.max(0, at - wanted);
                        in.seek(at);
                    }
                }
                assertThat(in.getPos()).isEqualTo(at);
            }
        }
    }

    @Test
    void itsChecksumsStillFindDamage() throws IOException {
        contents[200_000]++;
        Files.write(file.toPath(), contents);

        try (FSDataInputStream in = files.open(path)) {
            assertThatThrownBy(in::readAllBytes).isInstanceOf(ChecksumException.class);
        }
    }
}

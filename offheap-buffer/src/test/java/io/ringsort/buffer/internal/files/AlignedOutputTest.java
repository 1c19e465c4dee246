package io.ringsort.buffer.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class AlignedOutputTest {
    private static final int SIZE = 64;

    @Test
    void passesOnEveryByteInWritesThatEndAtAMultipleOfItsSizeOrAtAFlush() throws IOException {
        Random random = new Random(1);
        byte[] content = new byte[20_000];
        random.nextBytes(content);
        Set<Integer> ends = new TreeSet<>();
        ByteArrayOutputStream file = new ByteArrayOutputStream() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, length);
                ends.add(size());
            }
        };
        Set<Integer> expected = new TreeSet<>(Set.of(content.length));
        for (int end = SIZE; end < content.length; end += SIZE) {
            expected.add(end);
        }

        try (OutputStream out = new AlignedOutput(file, SIZE)) {
            for (int at = 0; at < content.length; ) {
                out.write(content[at++]);
                int length = Math.min(random.nextInt(3 * SIZE), content.length - at);
                out.write(content, at, length);
                at += length;
                if (random.nextInt(10) == 0) {
                    out.flush();
                    expected.add(at);
                }
            }
        }

        assertThat(file.toByteArray()).isEqualTo(content);
        assertThat(ends).isEqualTo(expected);
    }
}

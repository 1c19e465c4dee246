package io.ringsort.codec.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BytesTest {
    @Test
    void searchFindsTheFirstByteInItsRangeAndNoneOutside() {
        Random random = new Random(1);
        byte[] alphabet = {0, 1, '\n', '\n' + 1, '\n' - 1, (byte) 0x80, (byte) 0x8a, (byte) 0xff};
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = new byte[random.nextInt(70)];
            byte value = alphabet[random.nextInt(alphabet.length)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = random.nextInt(4) == 0 ? alphabet[random.nextInt(alphabet.length)] : (byte) (value + 1);
            }
            int from = random.nextInt(bytes.length + 1);
            int to = random.nextInt(-3, bytes.length + 1);

            assertThat(Bytes.indexOf(bytes, from, to, value))
                    .as("round %d", round)
                    .isEqualTo(IntStream.range(from, to)
                            .filter(i -> bytes[i] == value)
                            .findFirst()
                            .orElse(-1));
        }
    }
}

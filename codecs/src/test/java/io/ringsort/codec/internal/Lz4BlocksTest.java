package io.ringsort.codec.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.Allocation;
import java.util.Arrays;
import java.util.Random;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Lz4BlocksTest {
    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "13, 256", "65536, 4", "65536, 256", "4000000, 1"})
    void aBlockIsPlainLz4AndIsAppendedBothWays(int length, int distinctBytes) {
        byte[] raw = bytes(3 + length, distinctBytes);
        byte[] expected = Arrays.copyOfRange(raw, 3, raw.length);
        ByteSink stored = new ByteSink();
        stored.write(42);
        Lz4Blocks.compress(raw, 3, length, stored);
        assertThat(LZ4Factory.safeInstance()
                        .safeDecompressor()
                        .decompress(stored.array(), 1, stored.length() - 1, length))
                .isEqualTo(expected);

        ByteSink out = new ByteSink();
        out.write(7);
        assertThat(Lz4Blocks.decompress(stored.array(), 1, stored.length() - 1, length, out))
                .isTrue();
        assertThat(out.array()[0]).isEqualTo((byte) 7);
        assertThat(Arrays.copyOfRange(out.array(), 1, out.length())).isEqualTo(expected);
    }

    @Test
    void aWrongLengthIsRefusedWithoutAllocatingIt() {
        ByteSink stored = compressed(1000);
        ByteSink out = new ByteSink();
        for (int length : new int[] {-1, 0, 999, 1001, 1 << 29, Integer.MAX_VALUE}) {
            boolean[] accepted = new boolean[1];
            long allocated = Allocation.of(
                    () -> accepted[0] = Lz4Blocks.decompress(stored.array(), 0, stored.length(), length, out));
            assertThat(accepted[0]).isFalse();
            assertThat(allocated).isLessThan(1 << 24);
            assertThat(out.length()).isZero();
        }
    }

    @Test
    void damageGivesTheWholeLengthOrNothing() {
        ByteSink stored = compressed(1000);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 5000; round++) {
            byte[] damaged = Arrays.copyOf(stored.array(), stored.length() - random.nextInt(2));
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            ByteSink out = new ByteSink();
            boolean accepted = Lz4Blocks.decompress(damaged, 0, damaged.length, 1000, out);
            assertThat(out.length()).isEqualTo(accepted ? 1000 : 0);
            refused += accepted ? 0 : 1;
        }
        assertThat(refused).isPositive();
    }

    private static ByteSink compressed(int length) {
        ByteSink stored = new ByteSink();
        Lz4Blocks.compress(bytes(length, 3), 0, length, stored);
        return stored;
    }

    private static byte[] bytes(int length, int distinct) {
        Random random = new Random(length);
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) random.nextInt(distinct);
        }
        return bytes;
    }
}

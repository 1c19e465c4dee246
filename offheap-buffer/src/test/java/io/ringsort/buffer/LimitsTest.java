package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.RawComparators;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    /** The caps are on the heap, the address space and the processor time, which a busy machine does not use up. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void inputPastALimitIsRefusedBeforeItCostsAnything(@TempDir Path temp) throws Exception {
        String output = ChildJvm.with("-Xmx32m", "-XX:+UseSerialGC", "-XX:CompressedClassSpaceSize=64m")
                .after("export MALLOC_ARENA_MAX=2 && ulimit -v 3000000 && ulimit -t 20")
                .run(PastTheLimits.class, temp.resolve("sparse"));

        assertThat(output).isEqualTo("all refused\n");
    }

    static final class PastTheLimits {
        public static void main(String[] arguments) throws IOException {
            for (int sortMb : new int[] {1 << 20, 3000}) { // more than the machine has; more than the process may map
                assertThatThrownBy(Sorts.unsigned(SMALL.sortMb(sortMb))::open)
                        .isInstanceOf(SettingException.class)
                        .hasMessageStartingWith("sortmb=" + sortMb + " is refused");
            }
            for (int partitions : new int[] {0, -1, (1 << 24) + 1, Integer.MAX_VALUE}) {
                assertThatThrownBy(() -> Sorts.unsigned(SMALL).partitions(partitions))
                        .isInstanceOf(SettingException.class)
                        .hasMessageContainingAll(partitions + " partitions", "1 to 16777216");
            }
            try (RandomAccessFile file = new RandomAccessFile(arguments[0], "rw");
                    MapOutputBuffer buffer = Sorts.unsigned(SMALL).open()) {
                UnsafeBuffer overHalf =
                        new UnsafeBuffer(file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, (1 << 29) + 1));

                assertThatThrownBy(() -> buffer.collect(overHalf, overHalf, 0))
                        .isInstanceOf(CodecException.class)
                        .hasMessageContaining("limit of 1 GiB");

                List<Rec> records = Sorts.numbered(10, 10, 1);
                Sorts.assertSame(Sorts.sort(buffer, records, 1), Sorts.listSort(records), "afterwards");
            }
            System.out.println("all refused");
        }
    }

    @Test
    void refusedRecordLeavesTheBufferAsItWas() {
        List<Rec> records = Sorts.numbered(100, 50, 2);
        UnsafeBuffer four = new UnsafeBuffer(new byte[4]);
        try (MapOutputBuffer buffer = MapOutputBuffer.builder(RawComparators.INT)
                .partitions(2)
                .settings(SMALL)
                .open()) {
            Sorts.collect(buffer, records.subList(0, 50));

            assertThatIllegalArgumentException().isThrownBy(() -> buffer.collect(four, four, 2));
            assertThatIllegalArgumentException().isThrownBy(() -> buffer.collect(four, four, -1));
            assertThatThrownBy(() -> buffer.collect(four, 0, 3, four, 0, 4, 0)).isInstanceOf(CodecException.class);
            for (int[] range : new int[][] {{-1, 4}, {1, 4}, {0, -1}, {Integer.MAX_VALUE, 4}}) {
                assertThatThrownBy(() -> buffer.collect(four, 0, 4, four, range[0], range[1], 0))
                        .isInstanceOf(IndexOutOfBoundsException.class);
            }

            Sorts.assertSame(Sorts.sort(buffer, records.subList(50, 100), 2), Sorts.listSort(records), "afterwards");
            assertThat(buffer.statistics().records()).isEqualTo(100);
        }
    }
}

package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.Resources;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Something else on the machine deletes or cuts a spill file. That must never read as a shorter run. */
class VanishingSpillTest {
    @TempDir
    Path temp;

    private static Path spill(Path temp, int number) throws IOException {
        try (Stream<Path> tree = Files.walk(temp)) {
            return tree.filter(file -> file.endsWith(number + ".spill"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static void cut(Path file, long length) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.setLength(length);
        }
    }

    /** @param blocks how many to keep, or -1 to delete the file */
    @ParameterizedTest
    @CsvSource({"-1, 2", "-1, 64", "0, 2", "0, 64", "1, 2", "1, 64", "3, 64"})
    void missingOrShortenedSpillIsNamed(int blocks, int factor) throws IOException {
        try (MapOutputBuffer buffer = Sorts.unsigned(
                        SMALL.threads(1).sortFactor(factor).tempDirs(temp))
                .open()) {
            Sorts.collect(buffer, Sorts.numbered(90_000, 1 << 30, 1));
            assertThat(buffer.statistics().spills()).isGreaterThanOrEqualTo(3);
            Path victim = spill(temp, 1);
            ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(victim));
            int boundary = 0;
            for (int i = 0; i < blocks; i++) {
                boundary += 24 + content.getInt(boundary + 12);
            }
            cut(victim, boundary);
            if (blocks < 0) {
                Files.delete(victim);
            }

            assertThatThrownBy(() -> Sorts.read(buffer.flush(), 0))
                    .isInstanceOf(blocks < 0 ? StorageException.class : CorruptionException.class)
                    .hasMessageContaining(victim.toString());
        }
        assertThat(temp).isEmptyDirectory();
    }

    /** Reading a mapped page that is gone raises SIGBUS, as a failing disk does, in interpreted and compiled code. */
    @Test
    void fileThatIsCutWhileMappedIsNamedAndTheJvmLives() throws Exception {
        assertThat(ChildJvm.with().run(CutWhileMapped.class, temp)).endsWith("survived\n");
    }

    static final class CutWhileMapped {
        public static void main(String[] arguments) throws IOException {
            Path temp = Path.of(arguments[0]);
            Random random = new Random(14);
            List<Rec> records = new ArrayList<>();
            for (int i = 0; i < 3000; i++) { // a block each, so that the reader gets hot
                records.add(new Rec(i, Sorts.intBytes(i), Arrays.copyOf(Sorts.intBytes(i), 1 + i % 200)));
            }
            Resources before = Resources.now();
            for (int round = 0; round < 150; round++) {
                try (MapOutputBuffer buffer = Sorts.unsigned(
                                SMALL.spillPercent(0.25).threads(1).tempDirs(temp))
                        .partitions(records.size())
                        .open()) {
                    Sorts.collect(buffer, records);
                    MapOutput output = buffer.flush();
                    List<Rec> read = Sorts.read(output, 0);
                    Path victim = spill(temp, 0);
                    cut(victim, 4096L * random.nextInt((int) Files.size(victim) / 4096));

                    Throwable thrown = catchThrowable(() -> {
                        for (int partition = 1; partition < records.size(); partition++) {
                            read.addAll(Sorts.read(output, partition));
                        }
                    });

                    assertThat(thrown)
                            .as("round %d", round)
                            .isInstanceOf(CorruptionException.class)
                            .hasMessageContaining(victim.toString());
                    Sorts.assertSame(read, records.subList(0, read.size()), "round " + round);
                }
            }
            before.assertNothingAdded();
            System.out.println("survived");
        }
    }
}

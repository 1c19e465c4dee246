package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.SortedRun;
import io.ringsort.buffer.testing.FaultyStorage;
import io.ringsort.buffer.testing.FaultyStorage.Operation;
import io.ringsort.buffer.testing.Sweeps;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Two small spills of one shape are merged again and again, with the first one damaged in a new way each time. */
@ParameterizedClass(name = "compress={0}, encrypt={1}")
@CsvSource({"false, false", "true, false", "false, true", "true, true"})
class DamagedSpillTest {
    private static final int PARTITIONS = 3;
    private static final int HEADER_BYTES = 24;
    private static final long MODEST_ALLOCATION = 1 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Parameter(0)
    boolean compress;

    @Parameter(1)
    boolean encrypt;

    private final Random random = new Random(15);
    private final List<Path> files = new ArrayList<>();
    private final List<SortedRun> runs = new ArrayList<>();
    private Engine engine;
    private List<Rec> expected;
    private byte[] intact;

    @BeforeEach
    void spillTwice() throws IOException {
        engine = Engines.unsigned(SMALL.threads(1).compress(compress).encrypt(encrypt))
                .partitions(PARTITIONS)
                .storage(new FaultyStorage((number, operation, file) -> {
                    if (operation == Operation.CREATE) {
                        files.add(file);
                    }
                }))
                .open();
        List<Rec> all = new ArrayList<>();
        for (int spill = 0; spill < 2; spill++) {
            List<Rec> records = new ArrayList<>();
            for (int i = 0; i < 9; i++) {
                records.add(new Rec(i % PARTITIONS, new byte[] {(byte) (2 * i + spill)}, new byte[16]));
            }
            try (SortBuffer buffer = engine.openBuffer(1)) {
                Engines.collect(buffer.collector(), records);
                runs.addAll(buffer.finishAsRuns(true));
            }
            all.addAll(records);
        }
        expected = Sorts.listSort(all);
        intact = Files.readAllBytes(files.get(0));
        assertThat(intact.length < PARTITIONS * HEADER_BYTES + 9 * 19).isEqualTo(compress);
        assertThat(readWith(intact, 0)).isNull();
    }

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    private Throwable merge(byte[] content, int fromPartition, List<Rec> output) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(files.get(0).toFile(), "rw")) {
            file.write(content);
            file.setLength(content.length);
        }
        long allocated = THREADS.getCurrentThreadAllocatedBytes();
        Throwable thrown = catchThrowable(() -> {
            try (MergedRuns merged = engine.merge(runs, 1)) {
                merged.open(fromPartition, PARTITIONS, false).drainTo(Engines.into(output));
            }
        });
        if (thrown != null) {
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - allocated).isLessThan(MODEST_ALLOCATION);
        }
        return thrown;
    }

    /** Returns the failure, having checked that it names the file and that every record before it was right. */
    private Throwable readWith(byte[] content, int fromPartition) throws IOException {
        List<Rec> output = new ArrayList<>();
        Throwable thrown = merge(content, fromPartition, output);
        List<Rec> wanted = expected.stream()
                .filter(rec -> rec.partition() >= fromPartition)
                .toList();
        Sorts.assertSame(output, thrown == null ? wanted : wanted.subList(0, output.size()), thrown);
        if (thrown != null) {
            assertThat(thrown)
                    .isInstanceOf(CorruptionException.class)
                    .hasMessageContaining(files.get(0).toString());
        }
        return thrown;
    }

    @Test
    void everyFlippedBitIsNoticed() throws IOException {
        for (int bit = 0; bit < Byte.SIZE * intact.length; bit += Sweeps.step()) {
            byte[] damaged = intact.clone();
            damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);

            assertThat(readWith(damaged, 0)).as("bit %d", bit).isNotNull();
            readWith(damaged, PARTITIONS - 1);
        }
    }

    @Test
    void everyCutIsNoticed() throws IOException {
        for (int length = 0; length < intact.length; length += Sweeps.step()) {
            for (int partition = 0; partition < PARTITIONS; partition++) {
                assertThat(readWith(Arrays.copyOf(intact, length), partition))
                        .as("%d bytes", length)
                        .isNotNull();
            }
        }
    }

    @Test
    void intactBlocksInTheWrongPlaceAreNoticed() throws IOException {
        int block = intact.length / PARTITIONS;
        byte[] repeated = intact.clone();
        System.arraycopy(intact, 0, repeated, block, block);

        assertThat(readWith(repeated, 0)).isNotNull();
        assertThat(readWith(Files.readAllBytes(files.get(1)), 0)).isNotNull();
    }

    @Test
    void generatedDamageIsNoticed() throws IOException {
        for (int round = 0; round < Sweeps.rounds(1000); round++) {
            byte[] damaged = Arrays.copyOf(intact, intact.length + random.nextInt(2) * random.nextInt(50));
            for (int edits = random.nextInt(4); edits >= 0; edits--) {
                int length = random.nextInt(1 + random.nextInt(intact.length));
                int at = random.nextInt(intact.length - length);
                switch (random.nextInt(3)) {
                    case 0 -> Arrays.fill(damaged, at, at + length, (byte) -random.nextInt(2));
                    case 1 -> System.arraycopy(KeyShape.bytes(random, length), 0, damaged, at, length);
                    default -> System.arraycopy(intact, random.nextInt(intact.length - length), damaged, at, length);
                }
            }
            boolean same = Arrays.equals(damaged, 0, intact.length, intact, 0, intact.length);

            assertThat(readWith(damaged, 0) == null).as("round %d", round).isEqualTo(same);
        }
    }

    /** Damage slips past a checksum once in four billion times, and the reader must not trust a length even then. */
    @Test
    void impossibleLengthIsRefusedThoughItsChecksumFits() throws IOException {
        for (int field : new int[] {8, 12}) {
            for (int length : new int[] {Integer.MIN_VALUE, -HEADER_BYTES, -1, 0, 1 << 29, Integer.MAX_VALUE}) {
                ByteBuffer forged = ByteBuffer.wrap(intact.clone()).putInt(field, length);
                CRC32C checksum = new CRC32C();
                checksum.update(forged.array(), 0, HEADER_BYTES - Integer.BYTES);
                checksum.update(new byte[2 * Long.BYTES]); // the first file, at offset 0
                forged.putInt(HEADER_BYTES - Integer.BYTES, (int) checksum.getValue());

                assertThat(readWith(forged.array(), 0)).hasMessageContaining("never written");
                assertThat(readWith(forged.array(), 1)).hasMessageContaining("never written");
            }
        }
    }
}

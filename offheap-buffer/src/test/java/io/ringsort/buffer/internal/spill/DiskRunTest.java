package io.ringsort.buffer.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.Resources;
import io.ringsort.buffer.testing.Stages;
import io.ringsort.buffer.testing.Stages.Row;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiskRunTest {
    private static final int PARTITIONS = 40;
    private static final List<Row> ROWS = Stages.sorted(Stages.rows(5, 60_000, 1 << 20, PARTITIONS)).stream()
            .filter(row -> row.partition() % 7 != 3)
            .toList();

    private final WorkerPool workers = Stages.workers(1);

    @AfterEach
    void close() {
        workers.close();
    }

    @ParameterizedTest
    @CsvSource({"1, false, false", "4, true, false", "9, false, true"})
    void anyPartitionsReadBackAsTheyWereWritten(int files, boolean compress, boolean encrypt) {
        RunStore store =
                Stages.store(workers, SortSettings.defaults().compress(compress).encrypt(encrypt));
        BlockReader blocks = Stages.reader(workers, store, 4 << 20);
        Run run = Stages.spill(ROWS, files, store);

        assertThat(run.records()).isEqualTo(ROWS.size());
        for (int first = 0; first <= PARTITIONS; first++) {
            int from = first;
            int to = first + first % 3;
            assertThat(Stages.drain(run.read(run.startOf(from, blocks), run.startOf(to, blocks), blocks)))
                    .isEqualTo(ROWS.stream()
                            .filter(row -> row.partition() >= from && row.partition() < to)
                            .toList());
        }
    }

    @Test
    void eachFenceHasTheKeyOfTheRecordAtItsPosition() {
        RunStore store = Stages.store(workers, SortSettings.defaults());
        BlockReader blocks = Stages.reader(workers, store, 4 << 20);
        Run run = Stages.spill(ROWS, 3, store);

        int count = 0;
        for (Fences fences = new Fences(run.fences(0, blocks)); fences.next(); count++) {
            Row first = Stages.drain(run.read(fences.position(), fences.position() + 1, blocks))
                    .get(0);
            assertThat(first.key()).isEqualTo(Stages.row(0, fences.key()).key());
            assertThat(first.partition()).isEqualTo(fences.partition());
        }
        assertThat((long) count).isBetween(run.bytes() / Fences.DISTANCE / 2, run.bytes() / Fences.DISTANCE);
    }

    @ParameterizedTest
    @CsvSource({"262144, 0, 0", "4194304, 1, 4210688"})
    @EnabledOnOs(OS.LINUX)
    void readersFarApartStayWithinTheBudgetForMappings(int budget, long least, long most) {
        RunStore store = Stages.store(workers, SortSettings.defaults());
        Windows windows = Stages.reader(workers, store, budget).windows();
        windows.expect(2);
        Run run = Stages.spill(ROWS, 2, store);

        IntStream.range(0, 3)
                .mapToObj(reader -> new Background(() -> assertThat(
                                Stages.drain(run.read(0, run.end(), new BlockReader(store.newCodec(), windows)))
                                        .equals(ROWS))
                        .isTrue()))
                .toList()
                .forEach(Background::join);

        assertThat(Resources.mappedBytes()).isBetween(least, most);
    }
}

package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Background;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest {
    /** To see a partition end, a reader fetches the next one's first block, which another reader then reads again. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void outputRecordsCountsEachRecordOnceInWhateverOrderPartitionsAreRead(int threads) {
        List<Rec> records = Sorts.numbered(90_000, 1 << 30, 8);
        try (MapOutputBuffer buffer =
                Sorts.unsigned(SMALL.threads(threads)).partitions(8).open()) {
            Sorts.collect(buffer, records);
            MapOutput output = buffer.flush();
            long read = 0;
            for (int partition : new int[] {0, 2, 4, 3, 1, 7, 6, 5}) {
                read += Sorts.read(output, partition).size();
                assertThat(buffer.statistics().asMap().get("output_records")).isLessThanOrEqualTo(read);
            }
            assertThat(buffer.statistics().asMap()).containsEntry("output_records", 90_000L);
        }
    }

    @Test
    void threadThatHasReadAndEndedIsNotKept() {
        try (MapOutputBuffer buffer = Sorts.unsigned(SMALL).open()) {
            Sorts.collect(buffer, Sorts.numbered(100, 100, 1));
            WeakReference<Thread> reader = readInAnotherThread(buffer.flush());
            for (int attempt = 0; attempt < 20 && !reader.refersTo(null); attempt++) {
                System.gc();
            }
            assertThat(reader.get()).isNull();
        }
    }

    private static WeakReference<Thread> readInAnotherThread(MapOutput output) {
        Background reader = new Background(() -> Sorts.read(output, 0));
        reader.join();
        return new WeakReference<>(reader.thread());
    }
}

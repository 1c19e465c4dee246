package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.Resources;
import io.ringsort.buffer.testing.Sweeps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClosingTest {
    @ParameterizedTest
    @ValueSource(ints = {100, 100_000})
    void cursorThrowsAfterCloseAndAKeptViewHoldsStaleBytes(int count) {
        MapOutputBuffer buffer = Sorts.unsigned(SMALL).partitions(2).open();
        List<Rec> records = Sorts.numbered(count, 1 << 30, 2);
        Sorts.collect(buffer, records);
        MapOutput output = buffer.flush();
        RecordCursor cursor = output.partition(0);
        assertThat(cursor.next()).isTrue();
        DirectBuffer key = cursor.key();

        buffer.close();
        buffer.close();

        assertThatIllegalStateException().isThrownBy(cursor::next).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(() -> output.partition(1));
        assertThatIllegalStateException().isThrownBy(buffer::flush);
        assertThatIllegalStateException().isThrownBy(() -> Sorts.collect(buffer, records));
        assertThat(key.byteArray()).as("the view is of the heap").isNotNull();
        assertThat(Sorts.bytes(key)).isEqualTo(Sorts.listSort(records).get(0).key());
        assertThat(buffer.statistics().records()).isEqualTo(count);
        cursor.close();
    }

    @Test
    void callsOutOfTurnAreRefusedAndChangeNothing() {
        List<Rec> records = Sorts.numbered(50, 9, 1);
        try (MapOutputBuffer buffer = Sorts.unsigned(SMALL).partitions(2).open()) {
            Sorts.collect(buffer, records);
            MapOutput output = buffer.flush();

            assertThatIllegalStateException().isThrownBy(buffer::flush);
            assertThatIllegalStateException().isThrownBy(() -> Sorts.collect(buffer, records));
            assertThatIllegalStateException().isThrownBy(output.partition(1)::key);
            assertThatIllegalStateException().isThrownBy(() -> output.partition(1));
            Sorts.assertSame(Sorts.read(output, 0), Sorts.listSort(records), "after the refusals");
        }
    }

    @Test
    void closeFromAnotherThreadMidReadNeverPassesForTheEnd() {
        List<Rec> records = Sorts.numbered(6000, 1 << 30, 1);
        List<Rec> expected = Sorts.listSort(records);
        Random random = new Random(20);
        for (int round = 0; round < Sweeps.rounds(500); round++) {
            MapOutputBuffer buffer =
                    Sorts.unsigned(SMALL.spillPercent(round % 2 == 0 ? 0.1 : 1)).open();
            Sorts.collect(buffer, records);
            RecordCursor cursor = buffer.flush().partition(0);
            int closeAfter = random.nextInt(records.size());
            AtomicInteger progress = new AtomicInteger();
            List<Rec> read = new ArrayList<>();
            Background reader = new Background(() -> {
                for (; cursor.next(); progress.incrementAndGet()) {
                    read.add(new Rec(0, Sorts.bytes(cursor.key()), Sorts.bytes(cursor.value())));
                }
            });
            while (progress.get() < closeAfter && reader.thread().isAlive()) {
                Thread.onSpinWait();
            }

            buffer.close();

            Throwable thrown = reader.outcome();
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(IllegalStateException.class).hasMessageContaining("closed");
            }
            Sorts.assertSame(read, thrown == null ? expected : expected.subList(0, read.size()), "round " + round);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, Integer.MAX_VALUE})
    void nothingIsLeftAfterThreeMergePassesHoweverMuchIsRead(int toRead, @TempDir Path first, @TempDir Path second) {
        Resources before = Resources.now();
        try (MapOutputBuffer buffer =
                Sorts.unsigned(SMALL.sortFactor(2).tempDirs(first, second)).open()) {
            Sorts.collect(buffer, Sorts.numbered(150_000, 1 << 30, 1));
            RecordCursor cursor = buffer.flush().partition(0);
            assertThat(first).isNotEmptyDirectory();
            assertThat(second).isNotEmptyDirectory();
            int read = 0;
            while (read < toRead && cursor.next()) {
                read++;
            }

            assertThat(read).isEqualTo(Math.min(toRead, 150_000));
            assertThat(buffer.statistics().mergePasses()).isGreaterThanOrEqualTo(3);
        }

        before.assertNothingAdded();
        assertThat(first).isEmptyDirectory();
        assertThat(second).isEmptyDirectory();
    }
}

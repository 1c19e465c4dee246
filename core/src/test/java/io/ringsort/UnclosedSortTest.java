package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.MapOutput;
import io.ringsort.buffer.MapOutputBuffer;
import io.ringsort.buffer.RecordCursor;
import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.buffer.testing.Resources;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Sorts that nobody closes. The leak check fails a test that leaves anything behind. */
@ExtendWith(LeakCheck.class)
class UnclosedSortTest {
    private static final int RECORDS = 100_000;
    private static final SortSettings SPILLING =
            SortSettings.defaults().sortMb(1).threads(3);

    private final Resources before = Resources.now();

    private static KeySorter<Long> filled(KeySorter.Builder<Long> builder) {
        KeySorter<Long> sorter = builder.open();
        LongStream.range(0, RECORDS).forEach(i -> sorter.add(RECORDS - 1 - i));
        return sorter;
    }

    private static KeySorter<Long> filled() {
        return filled(Sorter.of(Codecs.LONG).settings(SPILLING));
    }

    private static MapOutput flushed(int partitions) {
        MapOutputBuffer buffer = MapOutputBuffer.builder(RawComparators.LONG)
                .partitions(partitions)
                .settings(SPILLING)
                .open();
        UnsafeBuffer key = new UnsafeBuffer(new byte[Long.BYTES]);
        for (int i = 0; i < RECORDS; i++) {
            key.putLong(0, i, ByteOrder.BIG_ENDIAN);
            buffer.collect(key, key, i % partitions);
        }
        return buffer.flush();
    }

    private void collectUntilNothingIsHeld() {
        Background.await(() -> {
            System.gc();
            return catchThrowable(before::assertNothingAdded) == null;
        });
    }

    /** Returns once a sorter that was dropped just now has been closed, so that any other dropped one would have been too. */
    private static void collectGarbage(Path directory) {
        filled(Sorter.of(Codecs.LONG).settings(SPILLING.tempDirs(directory)));
        Background.await(() -> {
            System.gc();
            return directory.toFile().list().length == 0;
        });
    }

    @Test
    void resultThatIsReadToItsEndFreesEverythingAtOnce() {
        KeySorter<Long> sorter = filled();
        Iterator<Long> keys = sorter.sorted().iterator();
        keys.forEachRemaining(key -> {});

        before.assertNothingAdded();
        assertThat(keys.hasNext()).isFalse();
        assertThat(sorter.progress().phase()).isEqualTo(SortProgress.Phase.DONE);
        assertThat(sorter.statistics().records()).isEqualTo(RECORDS);
        sorter.close();
        assertThatThrownBy(keys::hasNext)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
    }

    @Test
    void streamsMergesAndPartitionsThatEndDoToo() {
        var longs = Sorter.of(Codecs.LONG).settings(SPILLING.sortFactor(2));
        List<Long> source = LongStream.range(0, 1000).boxed().toList();
        MapOutput output = flushed(2);

        assertThat(longs.sort(LongStream.range(0, RECORDS).boxed()).count()).isEqualTo(RECORDS);
        assertThat(longs.merge(List.of(source, source, source)).count()).isEqualTo(3000);
        output.partition(1).close();
        RecordCursor last = output.partition(0);
        int read = 0;
        while (last.next()) {
            read++;
        }

        assertThat(read).isEqualTo(RECORDS / 2);
        assertThat(last.next()).isFalse();
        before.assertNothingAdded();
    }

    @Test
    void innerJoinThatEndsFreesTheSideThatItDidNotFinish() {
        var left = Sorter.of(Codecs.LONG, Codecs.LONG).settings(SPILLING).open();
        var right = Sorter.of(Codecs.LONG, Codecs.LONG).open();
        LongStream.range(0, RECORDS).forEach(key -> left.add(key, key));
        right.add(1L, 1L);

        assertThat(left.sorted().join(right.sorted()).count()).isOne();
        before.assertNothingAdded();
    }

    @Test
    void closeFromAComparatorEndsEveryThread() {
        List<KeySorter<Long>> reading = new ArrayList<>();
        KeySorter<Long> sorter =
                filled(Sorter.of(Codecs.LONG).settings(SPILLING).sortComparator((left, right) -> {
                    if (left > RECORDS / 2) {
                        reading.forEach(KeySorter::close);
                    }
                    return left.compareTo(right);
                }));
        SortedKeys<Long> sorted = sorter.sorted();
        reading.add(sorter);

        assertThatThrownBy(() -> sorted.forEach(key -> {})).hasMessageContaining("closed");
        Background.await(() -> catchThrowable(before::assertNothingAdded) == null);
    }

    @Test
    void whatIsDroppedAtAnyStageIsFreedByTheGarbageCollector() {
        SortPool pool = SortPool.of(4, 2);
        filled();
        filled().producer().add(1L);
        filled().sorted().iterator().next();
        filled().sorted().groups().iterator().next();
        filled(Sorter.of(Codecs.LONG).settings(SPILLING.pool(pool)));
        filled(Sorter.of(Codecs.LONG).sortComparator(Long::compare).settings(SPILLING)); // its worker awaits the owner
        flushed(3).partition(0).next();

        collectUntilNothingIsHeld();
        assertThat(filled(Sorter.of(Codecs.LONG).settings(SPILLING.pool(pool))).sorted().stream()
                        .count())
                .isEqualTo(RECORDS);
    }

    @Test
    void anyOneObjectKeepsItsSortOpen(@TempDir Path directory) {
        Iterator<Long> keys = filled().sorted().iterator();
        Iterator<Long> members = filled().sorted()
                .groups(SortOrder.by(key -> 0))
                .iterator()
                .next()
                .iterator();
        KeySorter.Producer<Long> producer = filled().producer();
        RecordCursor cursor = flushed(2).partition(1);

        collectGarbage(directory);

        for (long i = 0; i < RECORDS; i++) {
            assertThat(keys.next().equals(i) && members.next().equals(i)).isTrue();
            producer.add(i);
            assertThat(cursor.next()).isEqualTo(i < RECORDS / 2);
        }
        keys = null;
        members = null;
        producer = null;
        cursor = null;
        collectUntilNothingIsHeld();
    }
}

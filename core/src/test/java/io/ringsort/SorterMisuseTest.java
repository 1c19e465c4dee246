package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.buffer.testing.Sweeps;
import io.ringsort.codec.Codecs;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Calls that belong to one thread at a time, made from several at once. */
@ExtendWith(LeakCheck.class)
class SorterMisuseTest {
    private static final List<String> WORDS = new Random(35)
            .longs(20_000)
            .mapToObj(n -> Long.toString(n >> n, 36))
            .toList();
    private static final List<String> SORTED = WORDS.stream().sorted().toList();

    private static KeySorter<String> open() {
        return Sorter.of(Codecs.STRING)
                .settings(SortSettings.defaults().sortMb(1).threads(1))
                .open();
    }

    private static Throwable inTwoThreads(IntConsumer work) {
        Background other = new Background(() -> work.accept(1));
        Throwable thrown = catchThrowable(() -> work.accept(0));
        return other.outcome() != null ? other.outcome() : thrown;
    }

    @Test
    void addingFromTwoThreadsIsRightOrRefusedEveryTime() {
        int refused = 0;
        for (int round = 0; round < Sweeps.rounds(400) || refused == 0; round++) {
            try (KeySorter<String> sorter = open()) {
                Throwable thrown = inTwoThreads(half ->
                        WORDS.subList(10_000 * half, 10_000 * (half + 1)).forEach(sorter::add));
                if (thrown == null) {
                    assertThat(sorter.sorted().stream().toList().equals(SORTED))
                            .as("round %d", round)
                            .isTrue();
                } else {
                    assertThat(thrown).isInstanceOf(IllegalStateException.class).hasMessageContaining("producer");
                    refused++;
                }
            }
        }
    }

    @Test
    void oneIteratorInTwoThreadsGivesEachKeyOnceOrIsRefused() {
        int refused = 0;
        for (int round = 0; round < Sweeps.rounds(100) || refused == 0; round++) {
            try (KeySorter<String> sorter = open()) {
                WORDS.forEach(sorter::add);
                Iterator<String> keys = sorter.sorted().iterator();
                Queue<String> read = new ConcurrentLinkedQueue<>();
                Throwable thrown = inTwoThreads(
                        half -> Stream.generate(keys::next).limit(10_000).forEach(read::add));
                keys.forEachRemaining(read::add);

                assertThat(read.stream().sorted().toList().equals(SORTED))
                        .as("round %d", round)
                        .isTrue();
                if (thrown != null) {
                    assertThat(thrown).isInstanceOf(IllegalStateException.class).hasMessageContaining("second thread");
                    refused++;
                }
            }
        }
    }

    @Test
    void oneGroupInTwoThreadsGivesEachMemberOnceOrIsRefused() {
        int refused = 0;
        for (int round = 0; round < Sweeps.rounds(50) || refused == 0; round++) {
            try (Sorter<Integer, String> sorter =
                    Sorter.of(Codecs.INT, Codecs.STRING).open()) {
                WORDS.forEach(word -> sorter.add(0, word));
                Iterator<String> members =
                        sorter.sorted().groups().iterator().next().iterator();
                Queue<String> read = new ConcurrentLinkedQueue<>();
                Throwable thrown = inTwoThreads(
                        half -> Stream.generate(members::next).limit(10_000).forEach(read::add));
                members.forEachRemaining(read::add);
                assertThat(read.stream().sorted().toList().equals(SORTED))
                        .as("round %d", round)
                        .isTrue();
                if (thrown != null) {
                    assertThat(thrown).isInstanceOf(IllegalStateException.class).hasMessageContaining("second thread");
                    refused++;
                }
            }
        }
    }

    @Test
    void threadsMayTakeTurnsAndTheirOrderIsKept() {
        try (Sorter<Integer, Integer> sorter = Sorter.of(Codecs.INT, Codecs.INT).open()) {
            for (int turn = 0; turn < 20; turn++) {
                int value = turn;
                new Background(() -> sorter.add(0, value)).join();
            }
            assertThat(sorter.sorted().stream().map(Map.Entry::getValue))
                    .isEqualTo(IntStream.range(0, 20).boxed().toList());
        }
    }
}

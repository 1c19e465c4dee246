package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.CorruptionException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.HeapHog;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Encoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What a sorter does when its users' code, its threads or its files misbehave. */
@ExtendWith(LeakCheck.class)
class SorterFaultsTest {
    private static final SortSettings SPILLING =
            SortSettings.defaults().sortMb(1).spillPercent(0.02).sortFactor(3).threads(2);
    private static final List<Integer> KEYS =
            new Random(3).ints(3000, 0, 500).boxed().toList();
    private static final List<Integer> SORTED = KEYS.stream().sorted().toList();

    private final RuntimeException own = new ArithmeticException("the user's own");

    private static Codec<Integer> writing(Codec.Writer<Integer> writer) {
        return Codecs.of(Integer.class, writer, in -> in.readInt());
    }

    @Test
    void codecThatThrowsHalfWayLosesOnlyItsOwnRecord() {
        Codec<Integer> picky = writing((number, out) -> {
            out.writeInt(number);
            if (number < 0) {
                out.write(new byte[-number]);
                throw new IOException(own);
            }
        });
        try (Sorter<Integer, Integer> sorter =
                Sorter.of(picky, picky).settings(SPILLING).open()) {
            for (int key : KEYS) {
                sorter.add(key, key);
                int bad = -1 - 100 * key;
                if (key % 10 == 0) {
                    assertThatThrownBy(() -> sorter.add(bad, key))
                            .isInstanceOf(CodecException.class)
                            .hasRootCause(own);
                    assertThatThrownBy(() -> sorter.add(key, bad))
                            .isInstanceOf(CodecException.class)
                            .hasRootCause(own);
                }
            }

            assertThat(sorter.sorted())
                    .containsExactlyElementsOf(
                            SORTED.stream().map(key -> Map.entry(key, key)).toList());
        }
    }

    /** One counter runs through a decoder, a comparator and a combiner, wherever the sorter calls them. */
    @Test
    void whatUsersCodeThrowsAtAnyPointReachesTheCaller() {
        for (int failing = 1; ; failing += 1 + failing / 8) {
            AtomicInteger left = new AtomicInteger(failing);
            Runnable hook = () -> {
                if (left.decrementAndGet() == 0) {
                    throw own;
                }
            };
            Codec<Integer> codec = Codecs.of(Integer.class, (number, out) -> out.writeInt(number), in -> {
                hook.run();
                return in.readInt();
            });
            try (Sorter<Integer, Integer> sorter = Sorter.of(codec, codec)
                    .sortComparator((first, second) -> {
                        hook.run();
                        return first.compareTo(second);
                    })
                    .combine((earlier, later) -> {
                        hook.run();
                        return earlier + later;
                    })
                    .settings(SPILLING)
                    .open()) {
                AtomicInteger total = new AtomicInteger();
                Throwable thrown = catchThrowable(() -> {
                    KEYS.forEach(key -> sorter.add(key, 1));
                    sorter.sorted().forEach((key, count) -> total.addAndGet(count));
                });

                assertThat(thrown).as("call %d", failing).isSameAs(left.get() > 0 ? null : own);
                if (thrown == null) {
                    assertThat(total).hasValue(KEYS.size());
                    return;
                }
            }
        }
    }

    @Test
    void decoderCannotReadPastItsRecord() {
        Codec<Integer> greedy =
                Codecs.of(Integer.class, (number, out) -> out.writeInt(number), in -> (int) in.readLong());
        try (KeySorter<Integer> sorter = Sorter.of(greedy).settings(SPILLING).open()) {
            assertThatThrownBy(() -> {
                        KEYS.forEach(sorter::add);
                        sorter.sorted();
                    })
                    .isInstanceOf(CodecException.class);
        }
    }

    @Test
    void writesToAKeptEncoderReachNoRecord() {
        AtomicReference<Encoder> kept = new AtomicReference<>();
        Codec<Integer> hoarder = writing((number, out) -> {
            kept.set(out);
            out.writeInt(number);
        });
        try (KeySorter<Integer> sorter = Sorter.of(hoarder).settings(SPILLING).open()) {
            for (int key : KEYS) {
                sorter.add(key);
                kept.get().writeLong(-1);
            }

            assertThat(sorter.sorted()).containsExactlyElementsOf(SORTED);
        }
        kept.get().write(new byte[1 << 20]);
    }

    @Test
    void codecThatCallsItsSorterIsRefused() {
        AtomicReference<Runnable> callBack = new AtomicReference<>();
        Codec<Integer> caller = writing((number, out) -> {
            out.writeInt(number);
            if (number < 0) {
                callBack.get().run();
            }
        });
        for (int kind = 0; kind < 3; kind++) {
            try (KeySorter<Integer> sorter =
                    Sorter.of(caller).settings(SPILLING).open()) {
                callBack.set(List.<Runnable>of(() -> sorter.add(1), sorter::sorted, sorter::close)
                        .get(kind));
                KEYS.forEach(sorter::add);

                assertThatIllegalStateException().isThrownBy(() -> {
                    sorter.add(-1);
                    sorter.sorted();
                });
            }
        }
    }

    @Test
    void combinerThatReturnsNullIsNamed() {
        try (Sorter<Integer, Integer> sorter = Sorter.of(Codecs.INT, Codecs.INT)
                .combine((earlier, later) -> null)
                .open()) {
            assertThatThrownBy(() -> {
                        KEYS.forEach(key -> sorter.add(key, key));
                        sorter.sorted().forEach((key, value) -> {});
                    })
                    .hasMessageContaining("combiner returned null");
        }
    }

    @Test
    void inconsistentComparatorLosesNoKeyEvenInGroups() {
        Random random = new Random(4);
        Comparator<Integer> liar = (first, second) -> random.nextInt(3) - 1;
        try (KeySorter<Integer> sorter =
                Sorter.of(Codecs.INT).sortComparator(liar).settings(SPILLING).open()) {
            KEYS.forEach(sorter::add);
            List<Integer> output = new ArrayList<>();

            sorter.sorted().groups().forEach(group -> group.forEach(output::add));

            assertThat(output.stream().sorted().toList()).isEqualTo(SORTED);
        }
    }

    @Test
    void iteratorThrowsAfterCloseAndItsObjectsStayWhole() {
        KeySorter<String> sorter = Sorter.of(Codecs.STRING).settings(SPILLING).open();
        KEYS.forEach(key -> sorter.add("key " + key));
        Iterator<String> keys = sorter.sorted().iterator();
        String first = keys.next();

        sorter.close();
        sorter.close();

        assertThatIllegalStateException().isThrownBy(keys::hasNext);
        assertThatIllegalStateException().isThrownBy(keys::next);
        assertThatIllegalStateException().isThrownBy(() -> sorter.add("late"));
        assertThatIllegalStateException().isThrownBy(sorter::producer);
        assertThat(first).isEqualTo("key " + SORTED.get(0));
    }

    @Test
    void producersKeepTheirOwnOrder() {
        try (Sorter<Integer, Integer> sorter =
                Sorter.of(Codecs.INT, Codecs.INT).settings(SPILLING).open()) {
            IntStream.range(0, 6)
                    .mapToObj(id -> new Background(() -> {
                        try (Sorter.Producer<Integer, Integer> producer = sorter.producer()) {
                            IntStream.range(0, KEYS.size()).forEach(i -> producer.add(KEYS.get(i), 6 * i + id));
                        }
                    }))
                    .toList()
                    .forEach(Background::join);
            List<Integer> output =
                    sorter.sorted().stream().map(Map.Entry::getValue).toList();

            List<Integer> stable = IntStream.range(0, KEYS.size())
                    .boxed()
                    .sorted(Comparator.comparing(KEYS::get))
                    .toList();
            IntStream.range(0, 6)
                    .forEach(id -> assertThat(output.stream()
                                    .filter(value -> value % 6 == id)
                                    .map(value -> value / 6)
                                    .toList())
                            .isEqualTo(stable));
        }
    }

    @Test
    void closeOrOneInterruptStopsEveryProducer() {
        for (int round = 0; round < 20; round++) {
            try (KeySorter<Integer> sorter =
                    Sorter.of(Codecs.INT).settings(SPILLING).open()) {
                List<Background> producers = Stream.generate(() -> new Background(() -> {
                            try (KeySorter.Producer<Integer> producer = sorter.producer()) {
                                Stream.generate(() -> 1).forEach(producer::add);
                            }
                        }))
                        .limit(4)
                        .toList();
                long spills = round;
                Background.await(() -> sorter.statistics().spills() >= spills);

                boolean closing = round % 2 == 0;
                if (closing) {
                    sorter.close();
                } else {
                    producers.get(0).thread().interrupt();
                }

                assertThat(producers.stream().map(Background::outcome))
                        .hasOnlyElementsOfType(closing ? IllegalStateException.class : CancelledException.class);
            }
        }
    }

    @Test
    void damagedSpillStopsTheIterationBeforeAWrongKey(@TempDir Path temp) throws IOException {
        List<Integer> output = new ArrayList<>();
        try (KeySorter<Integer> sorter = Sorter.of(Codecs.INT)
                .settings(SPILLING.spillPercent(0.8).sortFactor(64).tempDirs(temp)) // so that no spill is merged yet
                .open()) {
            IntStream.range(0, 80_000).forEach(sorter::add);
            SortedKeys<Integer> sorted = sorter.sorted();
            Path victim;
            try (Stream<Path> tree = Files.walk(temp)) {
                victim = tree.filter(file -> file.endsWith("1.spill"))
                        .findFirst()
                        .orElseThrow();
            }
            byte[] content = Files.readAllBytes(victim);
            content[content.length - 1] ^= 1;
            Files.write(victim, content);

            assertThatThrownBy(() -> sorted.forEach(output::add))
                    .isInstanceOf(CorruptionException.class)
                    .hasMessageContaining(victim.toString());
        }
        assertThat(output).isEqualTo(IntStream.range(0, output.size()).boxed().toList());
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void errorThatStrikesAStepAndThenItsResourceIsThrownAsItIs() {
        OutOfMemoryError shared = new OutOfMemoryError();
        Comparator<Integer> failing = (left, right) -> {
            HeapHog.throwTwice(shared);
            return 0;
        };

        assertThatThrownBy(() -> Sorter.of(Codecs.INT)
                        .sortComparator(failing)
                        .settings(SPILLING)
                        .sort(KEYS.stream())
                        .toList())
                .isSameAs(shared);
    }

    @Test
    void inputStreamThatThrowsLeavesNothing() {
        Stream<Integer> input = Stream.concat(KEYS.stream(), Stream.generate(() -> {
            throw own;
        }));

        assertThatThrownBy(() -> Sorter.of(Codecs.INT).settings(SPILLING).sort(input))
                .isSameAs(own);
    }
}

package io.ringsort.codec;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
    private record Visit(String site, long time) {}

    private record Place(short row, String name) {}

    record Everything(
            boolean flag,
            byte tiny,
            char letter,
            Integer boxed,
            long big,
            float small,
            double real,
            String string,
            Text text,
            byte[] bytes,
            DayOfWeek day,
            Place place) {}

    static Everything everything(Random random) {
        return new Everything(
                random.nextBoolean(),
                (byte) random.nextInt(-1, 2),
                (char) (0x7fff * random.nextInt(3)),
                random.nextInt(-1, 2),
                Sample.number(random),
                (float) Sample.real(random),
                Sample.real(random),
                Sample.string(random),
                Sample.text(random),
                Sample.bytes(random),
                DayOfWeek.of(random.nextInt(1, 8)),
                new Place((short) random.nextInt(-1, 2), Sample.string(random)));
    }

    private static final List<Map.Entry<String, Comparator<Everything>>> COMPONENTS = List.of(
            Map.entry("flag", comparing(Everything::flag)),
            Map.entry("tiny", comparing(Everything::tiny)),
            Map.entry("letter", comparing(Everything::letter)),
            Map.entry("boxed", comparing(Everything::boxed)),
            Map.entry("big", comparing(Everything::big)),
            Map.entry("small", comparing(Everything::small)),
            Map.entry("real", comparing(Everything::real)),
            Map.entry("string", comparing(Everything::string, Sample.BY_CODE_POINT)),
            Map.entry("text", comparing(all -> all.text().array(), Arrays::compareUnsigned)),
            Map.entry("bytes", comparing(Everything::bytes, Arrays::compareUnsigned)),
            Map.entry("day", comparing(Everything::day)),
            Map.entry(
                    "place",
                    comparing(
                            Everything::place,
                            comparing(Place::row).thenComparing(Place::name, Sample.BY_CODE_POINT))));

    @Test
    void componentsAreWrittenInDeclaredOrderWhateverTheSortOrder() {
        assertThat(Wire.encode(Codecs.ofRecord(Visit.class, "-time"), new Visit("a", 2)))
                .isEqualTo(Wire.hex("01610000000000000002"));
    }

    @Test
    void everyKindOfComponentComesBack() {
        Codec<Everything> codec = Codecs.ofRecord(Everything.class);
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            Everything value = everything(random);
            assertThat(Wire.decode(codec, Wire.encode(codec, value)))
                    .usingRecursiveComparison()
                    .withComparatorForType(Comparator.<Text>naturalOrder(), Text.class)
                    .withComparatorForType(Double::compare, Double.class)
                    .withComparatorForType(Float::compare, Float.class)
                    .isEqualTo(value);
        }
    }

    @Test
    void withNoNamesARecordSortsByAllItsComponents() {
        Comparator<Everything> oracle = COMPONENTS.stream()
                .map(Map.Entry::getValue)
                .reduce(Comparator::thenComparing)
                .orElseThrow();
        new Sample<>("all", Codecs.ofRecord(Everything.class), RecordCodecTest::everything, oracle).assertOrder(150);
    }

    @Test
    void anyChoiceOfComponentsAndDirectionsSortsOnTheRadixPath() {
        Random random = new Random(2);
        for (int round = 0; round < 200; round++) {
            var shuffled = new ArrayList<>(COMPONENTS);
            Collections.shuffle(shuffled, random);
            List<String> orderBy = new ArrayList<>();
            Comparator<Everything> oracle = (left, right) -> 0;
            for (var component : shuffled.subList(0, random.nextInt(1, 5))) {
                boolean descending = random.nextBoolean();
                orderBy.add((descending ? "-" : "") + component.getKey());
                oracle = oracle.thenComparing(descending ? component.getValue().reversed() : component.getValue());
            }
            Codec<Everything> codec = Codecs.ofRecord(Everything.class, orderBy.toArray(String[]::new));
            var sample = new Sample<>(orderBy.toString(), codec, RecordCodecTest::everything, oracle);
            sample.assertOrder(20);
            sample.reversed().assertOrder(10);
            assertThat(KeyOrder.of(codec.comparator())).isNotInstanceOf(OpaqueOrder.class);
        }
    }

    @Test
    void keysThatCompareEqualHashEqual() {
        Codec<Visit> bySite = Codecs.ofRecord(Visit.class, "site");
        assertThat(bySite.hash(new Visit("a", 1)))
                .isEqualTo(bySite.hash(new Visit("a", 2)))
                .isNotEqualTo(bySite.hash(new Visit("b", 1)));
    }

    @Test
    void aRecordMayHaveNoComponents() {
        record Empty() {}
        Codec<Empty> codec = Codecs.ofRecord(Empty.class);
        assertThat(Wire.decode(codec, Wire.encode(codec, new Empty()))).isEqualTo(new Empty());
        assertThat(Wire.compare(codec, new Empty(), new Empty())).isZero();
    }

    @Test
    void mistakesInTheDescriptionAreNamedAtOnce() {
        record Tagged(List<Thread> tags) {}
        record Node(Node next) {}
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofRecord(Visit.class, "-date"))
                .withMessageContainingAll("date", "[site, time]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofRecord(Visit.class, "time", "-time"))
                .withMessageContaining("twice");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofRecord(Tagged.class))
                .withMessageContaining("tags");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofRecord(Node.class))
                .withMessageContaining("contains itself");
    }

    @Test
    void aNullComponentThatHasNoRoomIsNamed() {
        record Count(Long visits) {}
        assertThatThrownBy(() -> Wire.encode(Codecs.ofRecord(Count.class), new Count(null)))
                .isInstanceOf(CodecException.class)
                .hasMessageStartingWith("visits is null");
    }

    @Test
    void whatTheConstructorThrowsIsNotWrapped() {
        record Divisor(int value) {
            Divisor {
                if (value == 0) {
                    throw new ArithmeticException();
                }
            }
        }
        assertThatThrownBy(() -> Wire.decode(Codecs.ofRecord(Divisor.class), new byte[4]))
                .isInstanceOf(ArithmeticException.class);
    }
}

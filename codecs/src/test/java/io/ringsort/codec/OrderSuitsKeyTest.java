package io.ringsort.codec;

import static io.ringsort.codec.RawComparators.BYTE;
import static io.ringsort.codec.RawComparators.BYTES;
import static io.ringsort.codec.RawComparators.DOUBLE;
import static io.ringsort.codec.RawComparators.INT;
import static io.ringsort.codec.RawComparators.LONG;
import static io.ringsort.codec.RawComparators.NOTHING;
import static io.ringsort.codec.RawComparators.TEXT;
import static io.ringsort.codec.RawComparators.UNSIGNED;
import static io.ringsort.codec.RawComparators.VLONG;
import static io.ringsort.codec.RawComparators.bySortKey;
import static io.ringsort.codec.RawComparators.composite;
import static io.ringsort.codec.RawComparators.decoding;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.time.DayOfWeek;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OrderSuitsKeyTest {
    private record Hit(long time, String user) {}

    private record Point(int x, int y) {}

    private record Shift(DayOfWeek day, char team, Hit first, byte[] notes) {}

    private record Link(long time, String from, String to) {}

    private static final Codec<Hit> HITS = Codecs.ofRecord(Hit.class, "user", "time");
    private static final Codec<Point> POINTS = Codecs.ofRecord(Point.class);
    private static final Codec<Shift> SHIFTS = Codecs.ofRecord(Shift.class);
    private static final Codec<Long> HAND_WRITTEN =
            Codecs.of(Long.class, (n, out) -> out.writeLong(n), Decoder::readLong);

    @Test
    void builtInCodecsTakeEachOthersOrdersOnlyIfTheirBytesAreAlike() {
        List<Set<String>> alike = List.of(
                Set.of("TEXT", "STRING"),
                Set.of("BOOLEAN", "BYTE"),
                Set.of("INT", "FLOAT"),
                Set.of("LONG", "DOUBLE"),
                Set.of("VINT", "VLONG"));
        for (Sample<?> key : Sample.builtIn()) {
            for (Sample<?> other : Sample.builtIn()) {
                boolean suits = key.name().equals(other.name())
                        || other.name().equals("NOTHING")
                        || alike.stream().anyMatch(names -> names.containsAll(List.of(key.name(), other.name())));
                RawComparator order = other.codec().comparator();
                for (RawComparator form :
                        List.of(order, order.reversed(), composite(order).reversed())) {
                    assertThat(catchThrowable(() -> key.codec().orderedBy(form)) == null)
                            .as("%s ordered as %s", key, other)
                            .isEqualTo(suits);
                }
            }
            assertThat(key.codec().orderedBy(UNSIGNED).comparator()).isSameAs(UNSIGNED);
        }
    }

    static List<Arguments> suitable() {
        return List.of(
                argumentSet("the first field", HITS, LONG),
                argumentSet("the same width", HITS, DOUBLE.reversed()),
                argumentSet("every field", HITS, composite(composite(LONG, NOTHING), TEXT.reversed())),
                argumentSet("bare bytes", HITS, UNSIGNED),
                argumentSet("a field, then bare bytes", HITS, composite(LONG.reversed(), UNSIGNED)),
                argumentSet("half a field, then bare bytes", HITS, composite(INT, UNSIGNED)),
                argumentSet(
                        "a component by name",
                        HITS,
                        Codecs.ofRecord(Hit.class, "user").comparator()),
                argumentSet("the first field, decoded", HITS, decoding(Codecs.LONG, Long::compare)),
                argumentSet(
                        "a longer record's start",
                        Codecs.LONG,
                        Codecs.ofRecord(Hit.class, "time").comparator()),
                argumentSet("two numbers as one", POINTS, LONG),
                argumentSet("one number as two", Codecs.LONG, composite(INT, INT.reversed())),
                argumentSet("shorter strings first", Codecs.STRING, composite(VLONG, UNSIGNED)),
                argumentSet("shorter arrays first", Codecs.BYTES, composite(INT, UNSIGNED)),
                argumentSet("enums, chars and nested records", SHIFTS, composite(INT, INT, LONG, TEXT, BYTES)),
                argumentSet("a hand-written codec", HAND_WRITTEN.reversed(), TEXT),
                argumentSet("a hand-written field", HITS, composite(bySortKey(HAND_WRITTEN, (n, out) -> {}), TEXT)),
                argumentSet("a hand-written order", HITS, (RawComparator) (left, right) -> 0));
    }

    @ParameterizedTest
    @MethodSource("suitable")
    void anOrderThatMayBeRightIsTaken(Codec<?> codec, RawComparator order) {
        assertThat(codec.orderedBy(order).comparator()).isSameAs(order);
    }

    static List<Arguments> misreading() {
        Comparator<String> byLength = Comparator.comparing(String::length);
        return List.of(
                argumentSet("the first field sorted by", HITS, TEXT),
                argumentSet("the fields as they are sorted by", HITS, composite(TEXT, LONG)),
                argumentSet("a later field", HITS, composite(LONG, BYTES).reversed()),
                argumentSet("half a number", HITS, INT),
                argumentSet("half a number, then text", HITS, composite(INT, TEXT)),
                argumentSet("past the last field", HITS, composite(LONG, TEXT, BYTE)),
                argumentSet("past the last number", POINTS, composite(INT, LONG)),
                argumentSet("a number and the start of a string", SHIFTS, composite(INT, LONG, LONG)),
                argumentSet("text as a number, then bare bytes", Codecs.STRING, composite(LONG, UNSIGNED)),
                argumentSet("a reordered codec", HITS.reversed(), TEXT),
                argumentSet(
                        "another codec, decoded",
                        HITS,
                        decoding(Codecs.STRING, byLength).reversed()),
                argumentSet("another codec's sort key", HITS, bySortKey(Codecs.STRING, (name, out) -> {})),
                argumentSet("another record", POINTS, HITS.comparator()),
                argumentSet("an enum as text", SHIFTS, TEXT));
    }

    @ParameterizedTest
    @MethodSource("misreading")
    void anOrderThatReadsAnotherTypeIsRefused(Codec<?> codec, RawComparator order) {
        assertThatIllegalArgumentException().isThrownBy(() -> codec.orderedBy(order));
    }

    @Test
    void theRefusalSaysWhatToWrite() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HITS.reversed().orderedBy(TEXT))
                .withMessage("the order reads TEXT from the start of a key, but a key of Hit is stored as (LONG, TEXT);"
                        + " use an order such as Codecs.ofRecord(Hit.class, \"user\").comparator()");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofRecord(Link.class, "to").orderedBy(composite(TEXT, LONG)))
                .withMessageEndingWith("Codecs.ofRecord(Link.class, \"to\", \"time\").comparator()");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> POINTS.orderedBy(TEXT))
                .withMessageEndingWith("Codecs.ofRecord(Point.class, \"x\").comparator()");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.VINT.orderedBy(INT))
                .withMessageEndingWith("RawComparators.VLONG");
    }
}

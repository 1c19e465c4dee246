package io.ringsort.codec;

import static io.ringsort.codec.RawComparators.bySortKey;
import static io.ringsort.codec.RawComparators.composite;
import static io.ringsort.codec.Wire.hex;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OrderTest {
    private static final Sample<byte[]> BARE_BYTES = new Sample<>(
            "UNSIGNED",
            Codecs.<byte[]>of(byte[].class, (value, out) -> out.write(value), in -> new byte[in.remaining()])
                    .orderedBy(RawComparators.UNSIGNED),
            Sample::bytes,
            Arrays::compareUnsigned);

    private static final Sample<byte[]> BY_LAST_BYTE_FIRST = new Sample<>(
            "bySortKey",
            Codecs.BYTES.orderedBy(bySortKey(Codecs.BYTES, (bytes, out) -> out.write(backwards(bytes)))),
            Sample::bytes,
            Comparator.comparing(OrderTest::backwards, Arrays::compareUnsigned));

    /** Every order that knows where its field ends, in both directions. */
    static List<Sample<?>> fields() {
        List<Sample<?>> ascending = new ArrayList<>(Sample.builtIn());
        ascending.add(BY_LAST_BYTE_FIRST);
        return ascending.stream()
                .<Sample<?>>flatMap(sample -> Stream.of(sample, sample.reversed()))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("fields")
    void anOrderAgreesWithTheJdksAndIsOnTheRadixPath(Sample<?> sample) {
        sample.assertOrder(200);
        sample.reversed().assertOrder(50);
        assertThat(KeyOrder.of(sample.codec().comparator())).isNotInstanceOf(OpaqueOrder.class);
    }

    @Test
    void bareBytesSortUnsignedAloneAndAsTheLastField() {
        for (Sample<byte[]> bytes : List.of(BARE_BYTES, BARE_BYTES.reversed())) {
            bytes.assertOrder(200);
            pair(Sample.builtIn().get(0), bytes).assertOrder(100);
        }
    }

    @ParameterizedTest
    @MethodSource("fields")
    void aCompositeSortsByItsFirstFieldThenItsSecond(Sample<?> first) {
        for (Sample<?> second : fields()) {
            pair(first, second).assertOrder(30);
            pair(first, second).reversed().assertOrder(15);
        }
    }

    @Test
    void compositesNest() {
        Random random = new Random(1);
        List<Sample<?>> fields = fields();
        for (int round = 0; round < 100; round++) {
            List<Sample<?>> picked = random.ints(4, 0, fields.size())
                    .<Sample<?>>mapToObj(fields::get)
                    .toList();
            pair(pair(picked.get(0), picked.get(1)).reversed(), pair(picked.get(2), picked.get(3)))
                    .assertOrder(30);
        }
    }

    @Test
    void aShorterCompositeIgnoresTheLaterFields() {
        RawComparator grouping = composite(RawComparators.TEXT);
        assertThat(Wire.compare(grouping, hex("016100"), hex("0161ff"))).isZero();
        assertThat(Wire.compare(grouping, hex("0161ff"), hex("02610000"))).isNegative();
        assertThat(Wire.compare(composite(), hex("00"), hex("01"))).isZero();
    }

    @Test
    void aCompositeRefusesAFieldWithNoKnownEnd() {
        RawComparator opaque = (left, right) -> 0;
        for (RawComparator field : List.of(opaque, RawComparators.UNSIGNED, RawComparators.UNSIGNED.reversed())) {
            assertThatIllegalArgumentException().isThrownBy(() -> composite(field, RawComparators.INT));
        }
    }

    @Test
    void nansOfAnySignAndPayloadAreEqualAndLast() {
        assertThat(Wire.compare(RawComparators.FLOAT, hex("ffc00001"), hex("7fc00000")))
                .isZero();
        assertThat(Wire.compare(RawComparators.FLOAT, hex("ffc00001"), hex("7f800000")))
                .isPositive();
        assertThat(Wire.compare(RawComparators.DOUBLE, hex("fff8000000000001"), hex("7ff8000000000000")))
                .isZero();
        assertThat(Wire.compare(RawComparators.DOUBLE, hex("fff8000000000001"), hex("7ff0000000000000")))
                .isPositive();
    }

    @Test
    void opaqueOrdersReverse() {
        Comparator<String> byLength = Comparator.comparing(String::length);
        var decoding = new Sample<>(
                "decoding",
                Codecs.STRING.orderedBy(RawComparators.decoding(Codecs.STRING, byLength)),
                Sample::string,
                byLength);
        var extreme = new Sample<>(
                "returning MIN_VALUE",
                Codecs.BYTE.orderedBy((left, right) ->
                        left.getByte(0) < right.getByte(0) ? Integer.MIN_VALUE : left.getByte(0) - right.getByte(0)),
                random -> (byte) random.nextInt(),
                Byte::compare);
        for (Sample<?> sample : List.of(decoding, decoding.reversed(), extreme, extreme.reversed())) {
            sample.assertOrder(50);
        }
    }

    private static byte[] backwards(byte[] bytes) {
        byte[] backwards = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            backwards[i] = bytes[bytes.length - 1 - i];
        }
        return backwards;
    }

    /** The first field takes few values, so that the second often decides. */
    private static <A, B> Sample<Map.Entry<A, B>> pair(Sample<A> first, Sample<B> second) {
        List<A> firsts = first.take(8);
        Codec<Map.Entry<A, B>> codec = Codecs.of(
                Map.Entry.class,
                (pair, out) -> {
                    first.codec().write(pair.getKey(), out);
                    second.codec().write(pair.getValue(), out);
                },
                in -> entry(first.codec().read(in), second.codec().read(in)));
        return new Sample<>(
                "(" + first + ", " + second + ")",
                codec.orderedBy(
                        composite(first.codec().comparator(), second.codec().comparator())),
                random -> entry(
                        firsts.get(random.nextInt(firsts.size())),
                        second.values().apply(random)),
                Map.Entry.<A, B>comparingByKey(first.oracle()).thenComparing(Map.Entry::getValue, second.oracle()));
    }
}

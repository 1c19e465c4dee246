package io.ringsort.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** A codec, a source of awkward values for it, and the JDK's idea of their order. */
record Sample<T>(String name, Codec<T> codec, Function<Random, T> values, Comparator<T> oracle) {
    static final Comparator<String> BY_CODE_POINT =
            Comparator.comparing(string -> string.codePoints().toArray(), Arrays::compare);

    private static final int[] CODE_POINTS = {0, 'a', '?', 0x7f, 0x80, 0xe9, 0x4e2d, 0xff0c, 0x20000};
    private static final byte[] EDGE_BYTES = {0, 0, 1, 0x7f, (byte) 0x80, (byte) 0xff};
    private static final int[] PREFIX_LENGTHS = {0, 0, 5, 6, 7, 13, 14, 126, 254};
    private static final double[] EDGE_DOUBLES = {
        0.0,
        -0.0,
        Double.NaN,
        Double.longBitsToDouble(-1),
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        -Double.MIN_VALUE,
        Float.MIN_VALUE
    };

    static List<Sample<?>> builtIn() {
        return List.of(
                new Sample<>(
                        "TEXT", Codecs.TEXT, Sample::text, Comparator.comparing(Text::array, Arrays::compareUnsigned)),
                new Sample<>("STRING", Codecs.STRING, Sample::string, BY_CODE_POINT),
                new Sample<>("BYTES", Codecs.BYTES, Sample::bytes, Arrays::compareUnsigned),
                new Sample<>("BOOLEAN", Codecs.BOOLEAN, Random::nextBoolean, Boolean::compare),
                new Sample<>("BYTE", Codecs.BYTE, random -> (byte) number(random), Byte::compare),
                new Sample<>("SHORT", Codecs.SHORT, random -> (short) number(random), Short::compare),
                new Sample<>("INT", Codecs.INT, random -> (int) number(random), Integer::compare),
                new Sample<>("LONG", Codecs.LONG, Sample::number, Long::compare),
                new Sample<>("FLOAT", Codecs.FLOAT, random -> (float) real(random), Float::compare),
                new Sample<>("DOUBLE", Codecs.DOUBLE, Sample::real, Double::compare),
                new Sample<>("VINT", Codecs.VINT, random -> (int) number(random), Integer::compare),
                new Sample<>("VLONG", Codecs.VLONG, Sample::number, Long::compare),
                new Sample<>("NOTHING", Codecs.NOTHING, random -> Nothing.NOTHING, (left, right) -> 0));
    }

    /** Of any magnitude, and often next to a power of two. */
    static long number(Random random) {
        long magnitude = random.nextBoolean()
                ? random.nextLong() >> random.nextInt(64)
                : (1L << random.nextInt(64)) + random.nextInt(3) - 1;
        return random.nextBoolean() ? magnitude : -magnitude;
    }

    static double real(Random random) {
        return random.nextBoolean()
                ? EDGE_DOUBLES[random.nextInt(EDGE_DOUBLES.length)]
                : number(random) * random.nextDouble();
    }

    /** A run of zeros that ends near a word's or a length's boundary, then a few edge bytes. */
    static byte[] bytes(Random random) {
        int prefix = PREFIX_LENGTHS[random.nextInt(PREFIX_LENGTHS.length)];
        byte[] bytes = new byte[prefix + random.nextInt(4)];
        for (int i = prefix; i < bytes.length; i++) {
            bytes[i] = EDGE_BYTES[random.nextInt(EDGE_BYTES.length)];
        }
        return bytes;
    }

    static Text text(Random random) {
        byte[] bytes = bytes(random);
        return new Text().wrap(bytes, 0, bytes.length);
    }

    static String string(Random random) {
        StringBuilder string = new StringBuilder("a".repeat(PREFIX_LENGTHS[random.nextInt(PREFIX_LENGTHS.length)]));
        random.ints(random.nextInt(3), 0, CODE_POINTS.length).forEach(i -> string.appendCodePoint(CODE_POINTS[i]));
        return string.toString();
    }

    List<T> take(int count) {
        Random random = new Random(name.hashCode());
        return Stream.generate(() -> values.apply(random)).limit(count).toList();
    }

    Sample<T> reversed() {
        return new Sample<>("reversed " + name, codec.reversed(), values, oracle.reversed());
    }

    /** Compares every pair of {@code count} values. */
    void assertOrder(int count) {
        RawComparator order = codec.comparator();
        List<T> keys = take(count);
        List<byte[]> encoded = keys.stream().map(key -> Wire.encode(codec, key)).toList();
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
                int actual = Wire.compare(order, encoded.get(i), encoded.get(j));
                int expected = Integer.signum(oracle.compare(keys.get(i), keys.get(j)));
                if (actual != expected) {
                    assertThat(actual)
                            .as("%s: %s against %s", name, keys.get(i), keys.get(j))
                            .isEqualTo(expected);
                }
            }
        }
    }

    @Override
    public String toString() {
        return name;
    }
}

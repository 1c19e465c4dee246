package io.ringsort.buffer;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;

/** Kinds of keys, each with its order in the engine and the same order written independently. */
enum KeyShape {
    RANDOM_BYTES(RawComparators.UNSIGNED, Arrays::compareUnsigned, (random, i) -> bytes(random, random.nextInt(20))),
    /** Zeros and high bytes, which padding and signed comparisons get wrong, with many ties. */
    EDGE_BYTES(RawComparators.UNSIGNED, Arrays::compareUnsigned, (random, i) -> edgy(random, random.nextInt(24))),
    LONG_PREFIX(RawComparators.UNSIGNED, Arrays::compareUnsigned, (random, i) -> {
        byte[] key = new byte[random.nextInt(50) == 0 ? random.nextInt(200) : 200 + random.nextInt(3)];
        Arrays.fill(key, (byte) 'x');
        for (int at = 198; at < key.length; at++) {
            key[at] = (byte) random.nextInt(6);
        }
        return key;
    }),
    ALL_EQUAL(RawComparators.UNSIGNED, Arrays::compareUnsigned, (random, i) -> new byte[17]),
    TEXT(RawComparators.TEXT, KeyShape::compareText, (random, i) -> {
        byte[] payload = edgy(random, random.nextInt(40) == 0 ? 120 + random.nextInt(16) : random.nextInt(12));
        ByteBuffer key = ByteBuffer.allocate(payload.length + (payload.length < 128 ? 1 : 2));
        if (payload.length >= 128) {
            key.put((byte) 0x8f);
        }
        return key.put((byte) payload.length).put(payload).array();
    }),
    ASCENDING_INTS(RawComparators.INT, Comparator.comparingInt(KeyShape::asInt), (random, i) -> Sorts.intBytes(i - 99)),
    DESCENDING_INTS(
            RawComparators.INT, Comparator.comparingInt(KeyShape::asInt), (random, i) -> Sorts.intBytes(-i / 3)),
    /** Of every magnitude, and with the extremes that the merge also uses as marks. */
    SKEWED_LONGS(
            RawComparators.LONG,
            Comparator.comparingLong(key -> ByteBuffer.wrap(key).getLong()),
            (random, i) -> {
                long[] choices = {
                    random.nextLong() >> random.nextInt(64), random.nextLong(), Long.MAX_VALUE, Long.MIN_VALUE
                };
                return ByteBuffer.allocate(8)
                        .putLong(choices[Math.max(0, random.nextInt(12) - 8)])
                        .array();
            }),
    DOUBLES(
            RawComparators.DOUBLE,
            Comparator.comparingDouble(key -> ByteBuffer.wrap(key).getDouble()),
            (random, i) -> {
                long[] special = {0, Long.MIN_VALUE, 0x7ff0L << 48, 0xfff0L << 48, 0x7ff8L << 48, -1};
                long bits = random.nextInt(9) == 0 ? special[random.nextInt(special.length)] : random.nextLong();
                return ByteBuffer.allocate(8).putLong(bits).array();
            }),
    /** A third field follows that does not count, so equal keys differ in their bytes. */
    COMPOSITE(
            RawComparators.composite(RawComparators.INT.reversed(), RawComparators.BYTE),
            Comparator.comparingInt(KeyShape::asInt).reversed().thenComparingInt(key -> key[4]),
            (random, i) -> ByteBuffer.allocate(6)
                    .putInt(random.nextInt(60) - 30)
                    .put(bytes(random, 2))
                    .array()),
    /** Byte order nearly agrees with this one, but separates keys that it finds equal. */
    OPAQUE_BY_FIRST_FIELD(
            (left, right) -> Integer.compare(left.getInt(0, BIG_ENDIAN), right.getInt(0, BIG_ENDIAN)),
            Comparator.comparingInt(KeyShape::asInt),
            (random, i) -> ByteBuffer.allocate(8)
                    .putInt(random.nextInt(9000) - 99)
                    .putInt(random.nextInt())
                    .array()),
    /** Byte order is no help with this one. */
    OPAQUE(
            (left, right) -> Integer.compare(left.getShort(0, LITTLE_ENDIAN), right.getShort(0, LITTLE_ENDIAN)),
            Comparator.comparingInt(
                    key -> ByteBuffer.wrap(key).order(LITTLE_ENDIAN).getShort()),
            (random, i) -> bytes(random, 2 + random.nextInt(random.nextInt(20) == 0 ? 900 : 9)));

    private interface Generator {
        byte[] next(Random random, int index);
    }

    final RawComparator order;
    final Comparator<byte[]> oracle;
    private final Generator generator;

    KeyShape(RawComparator order, Comparator<byte[]> oracle, Generator generator) {
        this.order = order;
        this.oracle = oracle;
        this.generator = generator;
    }

    byte[] key(Random random, int index) {
        return generator.next(random, index);
    }

    static byte[] bytes(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private static byte[] edgy(Random random, int length) {
        byte[] rare = {0x7f, (byte) 0x80, (byte) 0xff};
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = random.nextInt(6) == 0 ? rare[random.nextInt(rare.length)] : 0;
        }
        return bytes;
    }

    private static int asInt(byte[] key) {
        return ByteBuffer.wrap(key).getInt();
    }

    private static int compareText(byte[] left, byte[] right) {
        return Arrays.compareUnsigned(
                left, left[0] < 0 ? 2 : 1, left.length, right, right[0] < 0 ? 2 : 1, right.length);
    }
}

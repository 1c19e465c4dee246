package io.ringsort.buffer;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ringsort.codec.internal.ByteSink;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Keys as users write them, in orders that a guess should find. The oracle compares the values, and never the bytes. */
enum KnownOrder {
    BYTES_AFTER_A_LENGTH(random -> List.of(intString(url(random)))),
    BYTES_AFTER_A_FIXED_PREFIX(random -> List.of(ignored(random, 3), rest(url(random)))),
    BYTES_AFTER_A_VARYING_PREFIX(random -> List.of(ignored(vintString(name(random, 999))), rest(url(random)))),
    BYTES_DESCENDING(random -> List.of(vintString(url(random)).descending())),
    INT_THEN_LONG_DESCENDING(random -> List.of(
            number(random.nextInt(600) - 300, 4), number(random.nextLong(), 8).descending())),
    SECOND_FIELD_FIRST(random -> List.of(number(random.nextInt(), 4), number(random.nextInt(3) - 1, 2)), 1, 0),
    LITTLE_ENDIAN_NUMBERS(random -> List.of(little(random.nextInt(500) - 250), littleDouble(random.nextGaussian()))),
    A_FLOAT_DESCENDING(random -> List.of(floating((float) random.nextGaussian()).descending())),
    TWO_STRINGS(random -> List.of(shortString(name(random, 50)), vintString(url(random)))),
    FIELDS_AFTER_STRINGS(random -> List.of(
            ignored(random, 8),
            vintString(name(random, 200)),
            ignored(vintString(name(random, 999))),
            number(random.nextLong(), 8).descending())),
    VARYING_NUMBERS(random -> List.of(vint(random.nextInt(900) - 450), vint(random.nextLong() >> random.nextInt(50)))),
    ZIGZAG_FIELDS(random -> List.of(
            zigzagString(name(random, 30)),
            zigzag(random.nextInt(200) - 100),
            zigzag(random.nextLong() >> 20).descending()));

    /** A field's bytes, and what they stand for: a long, a double or a string. A direction of 0 leaves it out. */
    record Value(byte[] bytes, Comparable<?> meaning, int direction) {
        Value(byte[] bytes, Comparable<?> meaning) {
            this(bytes, meaning, 1);
        }

        Value descending() {
            return new Value(bytes, meaning, -1);
        }
    }

    private final Function<Random, List<Value>> keys;

    /** The fields as they are compared, if that is not as they are written. */
    private final int[] inTurn;

    KnownOrder(Function<Random, List<Value>> keys, int... inTurn) {
        this.keys = keys;
        this.inTurn = inTurn;
    }

    List<Value> nextKey(Random random) {
        return keys.apply(random);
    }

    static byte[] bytesOf(List<Value> key) {
        ByteSink out = new ByteSink();
        key.forEach(field -> out.write(field.bytes));
        return Arrays.copyOf(out.array(), out.length());
    }

    @SuppressWarnings("unchecked") // a field has the same type in every key
    Comparator<List<Value>> comparator() {
        return (left, right) -> {
            for (int i = 0; i < left.size(); i++) {
                int field = inTurn.length == 0 ? i : inTurn[i];
                Value value = left.get(field);
                int order = value.direction * ((Comparable<Object>) value.meaning).compareTo(right.get(field).meaning);
                if (order != 0) {
                    return order;
                }
            }
            return 0;
        };
    }

    private static String name(Random random, int names) {
        long number = random.nextInt(names);
        return Long.toString(number * number * 7919, 36);
    }

    /** With bytes that a sort key has to escape, and ones that are negative. */
    private static String url(Random random) {
        return "https://www." + name(random, 20) + ".example/\0\1\u00ff".substring(0, 9 + random.nextInt(4))
                + name(random, 900);
    }

    private static Value ignored(Random random, int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return new Value(bytes, 0, 0);
    }

    private static Value ignored(Value value) {
        return new Value(value.bytes, 0, 0);
    }

    private static Value number(long number, int size) {
        return new Value(
                Arrays.copyOfRange(ByteBuffer.allocate(8).putLong(number).array(), 8 - size, 8), number);
    }

    private static Value little(int number) {
        return new Value(
                ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt(number).array(), number);
    }

    private static Value littleDouble(double number) {
        return new Value(
                ByteBuffer.allocate(8).order(LITTLE_ENDIAN).putDouble(number).array(), number);
    }

    private static Value floating(float number) {
        return new Value(ByteBuffer.allocate(4).putFloat(number).array(), number);
    }

    private static Value vint(long number) {
        ByteSink out = new ByteSink();
        out.writeVLong(number);
        return new Value(Arrays.copyOf(out.array(), out.length()), number);
    }

    private static Value zigzag(long number) {
        ByteSink out = new ByteSink();
        long bits = (number << 1) ^ (number >> 63);
        for (; bits >>> 7 != 0; bits >>>= 7) {
            out.write((int) bits | 0x80);
        }
        out.write((int) bits);
        return new Value(Arrays.copyOf(out.array(), out.length()), number);
    }

    private static Value rest(String text) {
        return new Value(text.getBytes(ISO_8859_1), text);
    }

    private static Value after(Value length, String text) {
        return new Value(bytesOf(List.of(length, rest(text))), text);
    }

    private static Value intString(String text) {
        return after(number(text.length(), 4), text);
    }

    private static Value shortString(String text) {
        return after(number(text.length(), 2), text);
    }

    private static Value vintString(String text) {
        return after(vint(text.length()), text);
    }

    private static Value zigzagString(String text) {
        return after(zigzag(text.length()), text);
    }
}

package io.ringsort.codec.internal.keys;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.PrefixFree;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a value so that the bytes sort as {@code compareTo} does, and none are a prefix of another value's. */
public final class ValueKeys {
    private static final int SHORTEST_WHOLE = 0x80;
    private static final int ONE_BYTE_CHARS = 0x7f;
    private static final int TWO_BYTE_CHARS = 0x4000;

    /** The types that {@link #append} takes, but for enums. The values of each are comparable with one another, and with no others. */
    private static final List<Class<?>> FAMILIES = Stream.of(
                    List.<Class<?>>of(
                            String.class,
                            Long.class,
                            Integer.class,
                            Double.class,
                            Float.class,
                            BigDecimal.class,
                            BigInteger.class,
                            Short.class,
                            Byte.class,
                            Character.class,
                            Boolean.class,
                            UUID.class,
                            Text.class,
                            StringBuilder.class),
                    TimeKeys.FAMILIES,
                    NameKeys.FAMILIES)
            .flatMap(List::stream)
            .toList();

    private static final ClassValue<Optional<Class<?>>> FAMILY = new ClassValue<>() {
        @Override
        protected Optional<Class<?>> computeValue(Class<?> type) {
            if (Enum.class.isAssignableFrom(type)) {
                return Optional.of(
                        type == Enum.class || type.getSuperclass() == Enum.class ? type : type.getSuperclass());
            }
            return FAMILIES.stream()
                    .filter(family -> family.isAssignableFrom(type))
                    .findFirst();
        }
    };

    private static final ClassValue<Boolean> OVERRIDES_COMPARE_TO = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !isJdks(type)
                    && !FAMILIES.contains(type)
                    && Arrays.stream(type.getMethods())
                            .anyMatch(method ->
                                    method.getName().equals("compareTo") && !isJdks(method.getDeclaringClass()));
        }
    };

    private ValueKeys() {}

    /** Returns the type as which {@link #append} writes the values of a class, or null if it cannot. */
    static @Nullable Class<?> familyOf(Class<?> type) {
        return FAMILY.get(type).orElse(null);
    }

    /** Returns whether {@link #append} can stand in for the {@code compareTo} of a class, which a subclass may have replaced. */
    static boolean takes(Class<?> type) {
        return familyOf(type) != null && !OVERRIDES_COMPARE_TO.get(type);
    }

    /** Returns whether values that are declared as {@code type} can be of a type that {@link #append} takes. */
    static boolean mayTake(Class<?> type) {
        return familyOf(type) != null || FAMILIES.stream().anyMatch(type::isAssignableFrom);
    }

    private static boolean isJdks(Class<?> type) {
        return type.getClassLoader() == null || type.getName().startsWith("java.");
    }

    /** Returns false, having written nothing, for a type that it does not know. The commonest come first. */
    @SuppressWarnings("EnumOrdinal") // that is an enum's natural order
    public static boolean append(Object value, ByteSink out) {
        if (value instanceof String text) {
            appendString(text, out);
        } else if (value instanceof Long number) {
            appendWhole(number, out);
        } else if (value instanceof Integer number) {
            appendWhole(number, out);
        } else if (value instanceof Enum<?> constant) {
            appendWhole(constant.ordinal(), out);
        } else {
            return appendRarer(value, out);
        }
        return true;
    }

    private static boolean appendRarer(Object value, ByteSink out) {
        if (value instanceof Double || value instanceof Float) {
            long bits = Double.doubleToLongBits(((Number) value).doubleValue());
            out.writeLong(bits ^ (bits >> 63 | Long.MIN_VALUE));
        } else if (value instanceof BigDecimal number) {
            DecimalKeys.append(number, out);
        } else if (value instanceof BigInteger number) {
            DecimalKeys.append(new BigDecimal(number), out);
        } else if (value instanceof Short || value instanceof Byte) {
            appendWhole(((Number) value).longValue(), out);
        } else if (value instanceof Character letter) {
            out.writeChar(letter);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof UUID id) {
            out.writeLong(id.getMostSignificantBits() ^ Long.MIN_VALUE);
            out.writeLong(id.getLeastSignificantBits() ^ Long.MIN_VALUE);
        } else if (value instanceof Text text) {
            appendBytes(text.array(), text.offset(), text.length(), out);
        } else if (value instanceof StringBuilder text) {
            appendString(text.toString(), out);
        } else {
            return TimeKeys.append(value, out) || NameKeys.append(value, out);
        }
        return true;
    }

    static void appendBytes(byte[] bytes, int offset, int length, ByteSink out) {
        int start = out.length();
        out.write(bytes, offset, length);
        PrefixFree.terminate(out, start);
    }

    /**
     * Leaves out a number's leading zeros or ones, so that a small one fits the first key word.
     *
     * <pre>
     * | 80 + size, or 7F - size if it is negative | its last 0 to 8 bytes |
     * </pre>
     */
    static void appendWhole(long number, ByteSink out) {
        int sign = (int) (number >> 63);
        int size = Long.BYTES - Long.numberOfLeadingZeros(number ^ sign) / Byte.SIZE;
        byte[] bytes = out.reserve(1 + Long.BYTES);
        int at = out.length();
        bytes[at] = (byte) ((SHORTEST_WHOLE + size) ^ sign);
        Bytes.putLong(bytes, at + 1, number << Byte.SIZE * (Long.BYTES - size));
        out.setLength(at + 1 + size);
    }

    /**
     * Follows {@link String#compareTo}, which compares chars and not code points.
     *
     * <pre>
     * below 7F     | char + 1 |
     * below 4000   | 8000 + char |
     * any other    | C0 | char |
     * the end      | 00 |
     * </pre>
     */
    static void appendString(String text, ByteSink out) {
        int length = text.length();
        byte[] bytes = out.reserve(length);
        int start = out.length();
        int done = 0;
        for (char next; done < length && (next = text.charAt(done)) < ONE_BYTE_CHARS; done++) {
            bytes[start + done] = (byte) (next + 1);
        }
        out.setLength(start + done);
        for (; done < length; done++) {
            appendChar(text.charAt(done), out);
        }
        out.write(0);
    }

    /**
     * Follows {@link String#CASE_INSENSITIVE_ORDER}, which folds the case of code points. One beyond the chars is written as C1 and
     * three bytes.
     */
    static void appendIgnoringCase(String text, ByteSink out) {
        for (int i = 0, next; i < text.length(); i += Character.charCount(next)) {
            next = text.codePointAt(i);
            int folded = Character.toLowerCase(Character.toUpperCase(next));
            if (Character.isBmpCodePoint(folded)) {
                appendChar((char) folded, out);
            } else {
                out.writeInt(0xc1 << 24 | folded);
            }
        }
        out.write(0);
    }

    private static void appendChar(char next, ByteSink out) {
        if (next < ONE_BYTE_CHARS) {
            out.write(next + 1);
        } else if (next < TWO_BYTE_CHARS) {
            out.writeShort(0x8000 + next);
        } else {
            out.write(0xc0);
            out.writeChar(next);
        }
    }
}

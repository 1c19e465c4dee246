package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The codecs of types that hold no other values. */
public final class Scalars {
    private static final List<Codec<?>> BUILT_IN = List.of(
            Codecs.TEXT,
            Codecs.STRING,
            Codecs.BYTES,
            Codecs.BOOLEAN,
            Codecs.BYTE,
            Codecs.SHORT,
            Codecs.INT,
            Codecs.LONG,
            Codecs.FLOAT,
            Codecs.DOUBLE);

    /** A class of their own, so that a record of strings and primitives links none of these lambdas. */
    private static final class Numbers {
        static final List<Codec<?>> ALL = List.of(
                asInt(Character.class, "char", letter -> letter, number -> (char) number),
                ValueCodec.of(BigInteger.class, Scalars::writeInteger, Scalars::readInteger),
                ValueCodec.of(BigDecimal.class, Scalars::writeDecimal, Scalars::readDecimal)
                        .hashedBy(Scalars::hashOfValue),
                ValueCodec.of(UUID.class, Scalars::writeUuid, in -> new UUID(in.readLong(), in.readLong())));
    }

    private Scalars() {}

    /** Returns all but the codecs of enums. */
    static Stream<Codec<?>> all() {
        return Stream.of(BUILT_IN, Numbers.ALL, TimeCodecs.ALL).flatMap(List::stream);
    }

    /** Returns null if there is no codec for {@code type}, which is no primitive. */
    public static @Nullable Codec<?> of(Class<?> type) {
        for (Codec<?> codec : BUILT_IN) {
            if (codec.type() == type) {
                return codec;
            }
        }
        if (type.isEnum()) {
            return ofEnum(type);
        }
        if (!Fields.isJdks(type) || type.isInterface()) {
            return null;
        }
        Stream<Codec<?>> rarer =
                type.getPackageName().equals("java.time") ? TimeCodecs.ALL.stream() : Numbers.ALL.stream();
        return rarer.filter(codec -> codec.type() == type).findFirst().orElse(null);
    }

    @SuppressWarnings("EnumOrdinal") // the stored form, and the natural order
    private static <T> Codec<T> ofEnum(Class<T> type) {
        T[] constants = type.getEnumConstants();
        String names = Arrays.stream(constants)
                .map(constant -> ((Enum<?>) constant).name() + ";")
                .collect(Collectors.joining());
        return asInt(type, "enum[" + names + "]", constant -> ((Enum<?>) constant).ordinal(), ordinal -> {
            if (ordinal < 0 || ordinal >= constants.length) {
                throw new CodecException(type.getName() + " has no constant number " + ordinal);
            }
            return constants[ordinal];
        });
    }

    private static <T> Codec<T> asInt(
            Class<T> type, String description, ToIntFunction<T> number, IntFunction<T> value) {
        return new ValueCodec<T>(
                type,
                description,
                KeyLayout.readBy(RawComparators.INT),
                (object, out) -> out.writeInt(number.applyAsInt(object)),
                in -> value.apply(in.readInt()),
                () -> RawComparators.INT,
                null,
                List.of());
    }

    /** Writes a VInt count, and the bytes. */
    public static void writeCounted(byte[] bytes, Encoder out) {
        out.writeVLong(bytes.length);
        out.write(bytes);
    }

    public static byte[] readCounted(Decoder in) {
        byte[] bytes = new byte[ByteSource.checkLength(in.readVInt(), in.remaining())];
        in.readFully(bytes);
        return bytes;
    }

    private static void writeInteger(BigInteger number, Encoder out) {
        writeCounted(number.toByteArray(), out);
    }

    private static BigInteger readInteger(Decoder in) {
        return new BigInteger(readCounted(in));
    }

    private static void writeDecimal(BigDecimal number, Encoder out) {
        out.writeVLong(number.scale());
        writeInteger(number.unscaledValue(), out);
    }

    private static BigDecimal readDecimal(Decoder in) {
        int scale = in.readVInt();
        BigInteger unscaled = readInteger(in);
        // The first form keeps no BigInteger.
        return unscaled.bitLength() < Long.SIZE
                ? BigDecimal.valueOf(unscaled.longValue(), scale)
                : new BigDecimal(unscaled, scale);
    }

    /** 2.0 and 2.00 are one key, and so must meet in one partition. */
    private static int hashOfValue(BigDecimal number) {
        BigDecimal plain = number.stripTrailingZeros();
        return 31 * plain.unscaledValue().intValue() + plain.scale();
    }

    private static void writeUuid(UUID id, Encoder out) {
        out.writeLong(id.getMostSignificantBits());
        out.writeLong(id.getLeastSignificantBits());
    }
}

package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.keys.ValueKeys;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A codec of Ringsort's own that has no constant in {@code Codecs}. It is a record because the JIT trusts those fields.
 *
 * @param order throws {@link IllegalArgumentException} if the type has none
 * @param hasher null for the hash of the bytes
 */
public record ValueCodec<T>(
        Class<? super T> type,
        String description,
        KeyLayout layout,
        Codec.Writer<T> writer,
        Codec.Reader<T> reader,
        Supplier<RawComparator> order,
        @Nullable ToIntFunction<T> hasher)
        implements Codec<T>, KnownLayout {

    /** Makes a codec that is ordered by {@code compareTo}, if the type has one. */
    static <T> ValueCodec<T> of(Class<T> type, Codec.Writer<T> writer, Codec.Reader<T> reader) {
        ValueCodec<T> unordered =
                new ValueCodec<>(type, type.getSimpleName(), KeyLayout.OTHER, writer, reader, noOrder(type), null);
        if (!Comparable.class.isAssignableFrom(type)) {
            return unordered;
        }
        RawComparator order =
                new SortKeyOrder(KeyLayout.OTHER, (key, out, last) -> ValueKeys.append(key.decode(unordered), out));
        return new ValueCodec<>(type, type.getSimpleName(), KeyLayout.OTHER, writer, reader, () -> order, null);
    }

    static Supplier<RawComparator> noOrder(Class<?> type) {
        return () -> {
            throw new IllegalArgumentException("a " + type.getSimpleName() + " has no order; set a comparator");
        };
    }

    ValueCodec<T> hashedBy(ToIntFunction<T> hash) {
        return new ValueCodec<>(type, description, layout, writer, reader, order, hash);
    }

    @Override
    public void write(T value, Encoder out) throws IOException {
        writer.write(value, out);
    }

    @Override
    public T read(Decoder in) throws IOException {
        try {
            return reader.read(in);
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new CodecException("the bytes are no " + description + ": " + e.getMessage(), e);
        }
    }

    @Override
    public RawComparator comparator() {
        return order.get();
    }

    @Override
    public int hash(T value) {
        return hasher == null ? Codec.super.hash(value) : hasher.applyAsInt(value);
    }

    @Override
    public String suggestOrder(KeyLayout wanted) {
        return "the codec's own comparator()";
    }

    /** The elements of these two may have a user's codec. */
    @Override
    public boolean hashesTiesAlike() {
        return type != List.class && type != Optional.class;
    }
}

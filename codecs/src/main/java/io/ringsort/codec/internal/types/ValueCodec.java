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
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A codec of Ringsort's own that has no constant in {@code Codecs}. It is a record because the JIT trusts those fields.
 *
 * @param order throws {@link IllegalArgumentException} if the type has none; null for the default order
 * @param hasher null for the hash of the bytes
 * @param parts what its values hold
 */
public record ValueCodec<T>(
        Class<? super T> type,
        String description,
        KeyLayout layout,
        Codec.Writer<T> writer,
        Codec.Reader<T> reader,
        @Nullable Supplier<RawComparator> order,
        @Nullable ToIntFunction<T> hasher,
        List<Part> parts)
        implements Codec<T>, KnownLayout {

    public static <T> ValueCodec<T> unordered(Class<T> type, Codec.Writer<T> writer, Codec.Reader<T> reader) {
        return new ValueCodec<>(
                type, type.getSimpleName(), KeyLayout.OTHER, writer, reader, noOrder(type), null, List.of());
    }

    /** Makes a codec that is ordered by {@code compareTo}, if the type has one, for which {@link ValueKeys} has the sort keys. */
    static <T> ValueCodec<T> of(Class<T> type, Codec.Writer<T> writer, Codec.Reader<T> reader) {
        ValueCodec<T> unordered = unordered(type, writer, reader);
        return Comparable.class.isAssignableFrom(type) ? unordered.sortedByValueKeys() : unordered;
    }

    /** Returns a codec that does what {@code codec} does, as the start of one that differs from it. */
    public static <T> ValueCodec<T> around(Codec<T> codec) {
        return new ValueCodec<>(
                codec.type(),
                KnownLayout.describe(codec),
                KeyLayout.writtenBy(codec),
                codec::write,
                codec::read,
                codec::comparator,
                codec::hash,
                List.of(Part.required(codec, "")));
    }

    public static Supplier<RawComparator> noOrder(Class<?> type) {
        return () -> {
            throw new IllegalArgumentException("a " + type.getSimpleName() + " has no order; set a comparator");
        };
    }

    public ValueCodec<T> describedAs(String text) {
        return new ValueCodec<>(type, text, layout, writer, reader, order, hasher, parts);
    }

    ValueCodec<T> writtenBy(Codec.Writer<T> write) {
        return new ValueCodec<>(type, description, layout, write, reader, order, hasher, parts);
    }

    ValueCodec<T> readBy(Codec.Reader<T> read) {
        return new ValueCodec<>(type, description, layout, writer, read, order, hasher, parts);
    }

    public ValueCodec<T> sortedBy(@Nullable Supplier<RawComparator> sort) {
        return new ValueCodec<>(type, description, layout, writer, reader, sort, hasher, parts);
    }

    ValueCodec<T> sortedByValueKeys() {
        RawComparator byKeys =
                new SortKeyOrder(KeyLayout.OTHER, (key, out, last) -> ValueKeys.append(key.decode(this), out));
        return sortedBy(() -> byKeys);
    }

    ValueCodec<T> hashedBy(ToIntFunction<T> hash) {
        return new ValueCodec<>(type, description, layout, writer, reader, order, hash, parts);
    }

    /** Has {@code check} see each value once it is written, and so is known to have no cycle. */
    ValueCodec<T> checkedBy(Consumer<T> check) {
        return writtenBy((value, out) -> {
            writer.write(value, out);
            check.accept(value);
        });
    }

    @Override
    public void write(T value, Encoder out) throws IOException {
        writer.write(value, out);
    }

    @Override
    public T read(Decoder in) throws IOException {
        try {
            return reader.read(in);
        } catch (DateTimeException | ArithmeticException | IllegalArgumentException e) {
            if (!parts.isEmpty() || !Fields.isJdks(type)) { // a user's constructor or codec may have thrown it
                throw e;
            }
            throw new CodecException("the bytes are no " + description + ": " + e.getMessage(), e);
        }
    }

    @Override
    public RawComparator comparator() {
        return order == null ? Codec.super.comparator() : order.get();
    }

    @Override
    public int hash(T value) {
        return hasher == null ? Codec.super.hash(value) : hasher.applyAsInt(value);
    }

    @Override
    public String suggestOrder(KeyLayout wanted) {
        return "the codec's own comparator()";
    }

    @Override
    public boolean hashesTiesAlike() {
        return order != null && parts.stream().allMatch(part -> KnownLayout.hashesTiesAlike(part.codec()));
    }

    @Override
    public List<String> transientFields() {
        return parts.stream()
                .flatMap(part -> KnownLayout.transientFields(part.codec()).stream())
                .distinct()
                .toList();
    }
}

package io.ringsort.codec.chronicle;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import java.util.Objects;
import java.util.function.Supplier;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.bytes.BytesMarshallable;

/**
 * Codecs for Chronicle's types, in the format of {@link Codecs#BYTES}. Writing and {@link Codec#readReusing} allocate
 * nothing, and no JVM flag is needed. Each thread that uses them keeps a scratch array of at most 1 MiB.
 */
public final class ChronicleCodecs {
    /**
     * The bytes from the read position to the read limit, ordered and hashed as {@link Codecs#BYTES}. Writing copies them
     * and moves no position. Reading gives elastic bytes on the heap, which need not be released.
     */
    public static final Codec<Bytes<?>> BYTES = new BytesCodec();

    private ChronicleCodecs() {}

    /**
     * Makes a codec from a type's {@code writeMarshallable} and {@code readMarshallable}. Write those two yourself: the
     * inherited ones use reflection, which needs a JVM flag. Their argument is lent for the call only, and {@code
     * readMarshallable} must set every field, because objects are reused.
     *
     * <p>Chronicle writes numbers little-endian, so a key needs an order, such as {@link RawComparators#bySortKey}.
     *
     * @param factory makes a new object to read into
     */
    public static <T extends BytesMarshallable> Codec<T> ofMarshallable(Class<T> type, Supplier<? extends T> factory) {
        return new MarshallableCodec<>(
                Objects.requireNonNull(type, "type"), Objects.requireNonNull(factory, "factory"));
    }

    private static final class BytesCodec implements Codec<Bytes<?>>, KnownLayout {
        @Override
        public String description() {
            return "BYTES";
        }

        @Override
        public KeyLayout layout() {
            return KeyLayout.writtenBy(Codecs.BYTES);
        }

        @Override
        public Class<? super Bytes<?>> type() {
            return Bytes.class;
        }

        @Override
        public void write(Bytes<?> value, Encoder out) {
            try (Scratch scratch = Scratch.take()) {
                scratch.copy(value).writeTo(out);
            }
        }

        @Override
        public Bytes<?> read(Decoder in) {
            try (Scratch scratch = Scratch.take()) {
                scratch.readFrom(in);
                return scratch.appendTo(Bytes.allocateElasticOnHeap(scratch.length()));
            }
        }

        @Override
        public Bytes<?> readReusing(Decoder in, Bytes<?> spare) {
            try (Scratch scratch = Scratch.take()) {
                scratch.readFrom(in);
                return scratch.appendTo(spare.clear());
            }
        }

        @Override
        public RawComparator comparator() {
            return RawComparators.BYTES;
        }

        @Override
        public int hash(Bytes<?> value) {
            try (Scratch scratch = Scratch.take()) {
                return scratch.copy(value).hash();
            }
        }
    }

    private record MarshallableCodec<T extends BytesMarshallable>(Class<T> type, Supplier<? extends T> factory)
            implements Codec<T>, KnownLayout {
        @Override
        public String description() {
            return "marshallable(" + type.getName() + ")";
        }

        @Override
        public KeyLayout layout() {
            return KeyLayout.writtenBy(Codecs.BYTES);
        }

        @Override
        public void write(T value, Encoder out) {
            try (Scratch scratch = Scratch.take()) {
                value.writeMarshallable(scratch.bytes());
                scratch.writeTo(out);
            }
        }

        @Override
        public T read(Decoder in) {
            return readReusing(in, factory.get());
        }

        @Override
        public T readReusing(Decoder in, T spare) {
            try (Scratch scratch = Scratch.take()) {
                scratch.readFrom(in);
                spare.readMarshallable(scratch.bytes());
                return spare;
            }
        }

        @Override
        public int hash(T value) {
            try (Scratch scratch = Scratch.take()) {
                value.writeMarshallable(scratch.bytes());
                return scratch.hash();
            }
        }
    }
}

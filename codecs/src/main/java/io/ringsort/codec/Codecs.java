package io.ringsort.codec;

import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.types.Containers;
import io.ringsort.codec.internal.types.Part;
import io.ringsort.codec.internal.types.Scalars;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The built-in codecs, and ways to make your own. Each built-in one has the bytes, order and hash of the Hadoop Writable
 * that it names, so its keys land in the same partitions, and all of them sort on the radix path. All are immutable.
 */
public final class Codecs {
    // A class for each codec, not lambdas in one: the JIT then inlines them, and start-up links no call sites.

    /** Hadoop's {@code Text}: a variable-length count, then any bytes. */
    public static final Codec<Text> TEXT = new BuiltIn<>(Text.class, RawComparators.TEXT) {
        @Override
        public void write(Text value, Encoder out) {
            out.writeText(value);
        }

        @Override
        public Text read(Decoder in) {
            return in.readText(new Text());
        }

        @Override
        public Text readReusing(Decoder in, Text spare) {
            return in.readText(spare);
        }

        @Override
        public int hash(Text value) {
            return value.hashCode();
        }
    };

    /** A string in the format of {@link #TEXT}. It sorts by code point, which {@link String#compareTo} does not. */
    public static final Codec<String> STRING = new BuiltIn<>(String.class, RawComparators.TEXT) {
        @Override
        public void write(String value, Encoder out) {
            out.writeString(value);
        }

        @Override
        public String read(Decoder in) {
            return in.readString();
        }

        @Override
        public int hash(String value) {
            return Text.of(value).hashCode();
        }
    };

    /** {@code BytesWritable}: a four-byte count, then the bytes. */
    public static final Codec<byte[]> BYTES = new BuiltIn<>(byte[].class, RawComparators.BYTES) {
        @Override
        public void write(byte[] value, Encoder out) {
            out.writeInt(value.length);
            out.write(value);
        }

        @Override
        public byte[] read(Decoder in) {
            byte[] value = new byte[ByteSource.checkLength(in.readInt(), in.remaining())];
            in.readFully(value);
            return value;
        }

        @Override
        public int hash(byte[] value) {
            return Bytes.hash(value, 0, value.length);
        }
    };

    /** {@code BooleanWritable}. */
    public static final Codec<Boolean> BOOLEAN = new BuiltIn<>(Boolean.class, RawComparators.BOOLEAN) {
        @Override
        public void write(Boolean value, Encoder out) {
            out.writeBoolean(value);
        }

        @Override
        public Boolean read(Decoder in) {
            return in.readBoolean();
        }

        @Override
        public int hash(Boolean value) {
            return value ? 0 : 1;
        }
    };

    /** {@code ByteWritable}. */
    public static final Codec<Byte> BYTE = new BuiltIn<>(Byte.class, RawComparators.BYTE) {
        @Override
        public void write(Byte value, Encoder out) {
            out.writeByte(value);
        }

        @Override
        public Byte read(Decoder in) {
            return in.readByte();
        }

        @Override
        public int hash(Byte value) {
            return value;
        }
    };

    /** {@code ShortWritable}. */
    public static final Codec<Short> SHORT = new BuiltIn<>(Short.class, RawComparators.SHORT) {
        @Override
        public void write(Short value, Encoder out) {
            out.writeShort(value);
        }

        @Override
        public Short read(Decoder in) {
            return in.readShort();
        }

        @Override
        public int hash(Short value) {
            return value;
        }
    };

    /** {@code IntWritable}. */
    public static final Codec<Integer> INT = new BuiltIn<>(Integer.class, RawComparators.INT) {
        @Override
        public void write(Integer value, Encoder out) {
            out.writeInt(value);
        }

        @Override
        public Integer read(Decoder in) {
            return in.readInt();
        }

        @Override
        public int hash(Integer value) {
            return value;
        }
    };

    /** {@code LongWritable}. */
    public static final Codec<Long> LONG = new BuiltIn<>(Long.class, RawComparators.LONG) {
        @Override
        public void write(Long value, Encoder out) {
            out.writeLong(value);
        }

        @Override
        public Long read(Decoder in) {
            return in.readLong();
        }

        @Override
        public int hash(Long value) {
            return value.intValue();
        }
    };

    /** {@code FloatWritable}. */
    public static final Codec<Float> FLOAT = new BuiltIn<>(Float.class, RawComparators.FLOAT) {
        @Override
        public void write(Float value, Encoder out) {
            out.writeFloat(value);
        }

        @Override
        public Float read(Decoder in) {
            return in.readFloat();
        }

        @Override
        public int hash(Float value) {
            return Float.floatToIntBits(value);
        }
    };

    /** {@code DoubleWritable}. */
    public static final Codec<Double> DOUBLE = new BuiltIn<>(Double.class, RawComparators.DOUBLE) {
        @Override
        public void write(Double value, Encoder out) {
            out.writeDouble(value);
        }

        @Override
        public Double read(Decoder in) {
            return in.readDouble();
        }

        @Override
        public int hash(Double value) {
            return (int) Double.doubleToLongBits(value);
        }
    };

    /** {@code VIntWritable}: 1 to 5 bytes. */
    public static final Codec<Integer> VINT = new BuiltIn<>(Integer.class, RawComparators.VLONG) {
        @Override
        public void write(Integer value, Encoder out) {
            out.writeVLong(value);
        }

        @Override
        public Integer read(Decoder in) {
            return in.readVInt();
        }

        @Override
        public int hash(Integer value) {
            return value;
        }
    };

    /** {@code VLongWritable}: 1 to 9 bytes. */
    public static final Codec<Long> VLONG = new BuiltIn<>(Long.class, RawComparators.VLONG) {
        @Override
        public void write(Long value, Encoder out) {
            out.writeVLong(value);
        }

        @Override
        public Long read(Decoder in) {
            return in.readVLong();
        }

        @Override
        public int hash(Long value) {
            return value.intValue();
        }
    };

    /** {@code NullWritable}: no bytes. */
    public static final Codec<Nothing> NOTHING = new BuiltIn<>(Nothing.class, RawComparators.NOTHING) {
        @Override
        public void write(Nothing value, Encoder out) {}

        @Override
        public Nothing read(Decoder in) {
            return Nothing.NOTHING;
        }

        @Override
        public int hash(Nothing value) {
            return 0;
        }
    };

    private Codecs() {}

    /**
     * Makes a codec from a way to write and a way to read. That is all a value needs. A key also needs an order: see
     * {@link Codec#comparator} and {@link Codec#orderedBy}.
     */
    public static <T> Codec<T> of(Class<? super T> type, Codec.Writer<T> writer, Codec.Reader<T> reader) {
        return new Halves<>(
                Objects.requireNonNull(type, "type"),
                Objects.requireNonNull(writer, "writer"),
                Objects.requireNonNull(reader, "reader"));
    }

    /**
     * Makes a codec from any serializer that turns an object into an array and back, such as protobuf, Jackson, Avro or Kryo. As with
     * {@link #of}, a key also needs an order.
     *
     * <pre>{@code Codecs.ofBytes(Message.class, Message::toByteArray, Message::parseFrom)}</pre>
     *
     * <p>A checked exception of either function becomes a {@link CodecException}. Jobs call them from several threads at once.
     */
    public static <T> Codec<T> ofBytes(
            Class<? super T> type, Conversion<T, byte[]> toBytes, Conversion<byte[], T> fromBytes) {
        Objects.requireNonNull(toBytes, "toBytes");
        Objects.requireNonNull(fromBytes, "fromBytes");
        return of(
                type,
                (value, out) -> Scalars.writeCounted(convert(toBytes, value), out),
                in -> convert(fromBytes, Scalars.readCounted(in)));
    }

    private static <A, B> B convert(Conversion<A, B> conversion, A from) throws IOException {
        B result;
        try {
            result = conversion.apply(from);
        } catch (IOException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new CodecException("a serializer threw " + e, e);
        }
        if (result == null) {
            throw new CodecException("a serializer returned null");
        }
        return result;
    }

    /**
     * Makes a codec for a record, a bean or any other plain class, a sealed type, an enum, an array, a collection or one of the JDK's
     * usual values. It stores every field that is neither static nor transient, whether private, final or inherited, and needs no
     * constructor. Fields may be of all these types, generic or recursive, and null. One of type {@code Object} may hold the JDK's usual
     * values and collections of them.
     *
     * <pre>{@code Codecs.ofClass(Customer.class, "city", "-joined")  // by city, then latest first}</pre>
     *
     * <p>What is written comes back equal, or is refused with the path of the field: here if its type shows that, and otherwise by a
     * {@link CodecException} for the one object. Keys sort and hash as those of {@link #ofRecord}, whose files it can read. In a
     * named module, open the class's package to {@code io.ringsort.codec}.
     *
     * @param orderBy field names; one that starts with {@code -} sorts descending. Nulls come last either way
     * @throws IllegalArgumentException if a name is unknown or repeated, or a field cannot be stored
     */
    public static <T> Codec<T> ofClass(Class<T> type, String... orderBy) {
        return classBuilder(type).orderBy(orderBy).build();
    }

    /** Starts to describe the codec of a class that has subclasses without being sealed, or fields that need a codec of yours. */
    public static <T> ClassCodecBuilder<T> classBuilder(Class<T> type) {
        return new ClassCodecBuilder<>(type);
    }

    /**
     * Makes a codec for a Java record. It writes the components in their declared order. They may be of the types that
     * {@link #ofType} takes, and {@code Optional}s, lists, sets and maps of those, nested up to 64 deep. All but boxes and
     * nested records may be null; {@link #recordBuilder} allows those too, and takes codecs for other types.
     *
     * <pre>{@code Codecs.ofRecord(Visit.class, "site", "-time")  // by site, then latest first}</pre>
     *
     * <p>Keys sort on the radix path and hash by the components in {@code orderBy}. With none named, a record that has
     * a registered comparator or is {@code Comparable} uses that, and any other sorts by all its components. In a named
     * module, open the record's package to {@code io.ringsort.codec}.
     *
     * <p>A set or map comes back as a {@code LinkedHashSet} or {@code LinkedHashMap}, in the order it had and without a
     * comparator.
     *
     * @param orderBy component names; one that starts with {@code -} sorts descending. Nulls come last either way
     * @throws IllegalArgumentException if a name is unknown or repeated, or a component's type is not supported
     */
    public static <R extends Record> Codec<R> ofRecord(Class<R> type, String... orderBy) {
        return recordBuilder(type).orderBy(orderBy).build();
    }

    /** Starts to describe the codec of a record that has null boxes or nested records, or types of your own. */
    public static <R extends Record> RecordCodecBuilder<R> recordBuilder(Class<R> type) {
        return new RecordCodecBuilder<>(type);
    }

    /**
     * Returns the codec that a record's component of this type would have: a primitive or its box, {@code String}, {@code
     * Text}, an array of primitives, an enum (by ordinal), {@code BigDecimal}, {@code BigInteger}, {@code UUID}, a value of
     * {@code java.time}, or a record. Values come back equal, with their scale and zone. Those that have a {@code
     * compareTo} sort by it on the radix path, but strings by code point; arrays sort element by element.
     *
     * @throws IllegalArgumentException for any other type
     */
    @SuppressWarnings("unchecked") // the walk starts at this type
    public static <T> Codec<T> ofType(Class<T> type) {
        return (Codec<T>) new RecordWalk(type, Map.of(), Set.of()).codec(List.of());
    }

    /** Makes a codec for lists, which come back as {@code ArrayList}s and sort element by element. Those may be null. */
    public static <T> Codec<List<T>> ofList(Codec<T> elements) {
        return Containers.collection(List.class, ArrayList::new, Part.given(elements));
    }

    /** Makes a codec for sets, which come back as {@code LinkedHashSet}s, in the order they had. As keys they have no order. */
    public static <T> Codec<Set<T>> ofSet(Codec<T> elements) {
        return Containers.collection(Set.class, LinkedHashSet::new, Part.given(elements));
    }

    /** Makes a codec for maps, which come back as {@code LinkedHashMap}s, in the order they had. As keys they have no order. */
    public static <K, V> Codec<Map<K, V>> ofMap(Codec<K> keys, Codec<V> values) {
        return Containers.map(Map.class, LinkedHashMap::new, Part.given(keys), Part.given(values));
    }

    /** Makes a codec for optional values, of which the empty one sorts last. */
    public static <T> Codec<Optional<T>> ofOptional(Codec<T> values) {
        return Containers.optional(Part.given(values));
    }

    /**
     * One half of a serializer, for {@link #ofBytes}.
     *
     * @param <A> what it is given
     * @param <B> what it returns, which is never null
     */
    @FunctionalInterface
    public interface Conversion<A, B> {
        /** Turns an object into bytes, or bytes into an object, which may keep the array. */
        B apply(A from) throws Exception;
    }

    private abstract static class BuiltIn<T> implements Codec<T>, KnownLayout {
        private final Class<T> type;
        private final RawComparator order;

        BuiltIn(Class<T> type, RawComparator order) {
            this.type = type;
            this.order = order;
        }

        @Override
        public final Class<T> type() {
            return type;
        }

        @Override
        public final KeyLayout layout() {
            return KeyLayout.readBy(order);
        }

        @Override
        public final String description() {
            return type == Boolean.class ? "BOOLEAN" : layout().toString();
        }

        @Override
        public final boolean hashesTiesAlike() {
            return true;
        }

        @Override
        public final RawComparator comparator() {
            return order;
        }
    }

    private record Halves<T>(Class<? super T> type, Codec.Writer<T> writer, Codec.Reader<T> reader)
            implements Codec<T> {
        @Override
        public void write(T value, Encoder out) throws IOException {
            writer.write(value, out);
        }

        @Override
        public T read(Decoder in) throws IOException {
            return reader.read(in);
        }
    }
}

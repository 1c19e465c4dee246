package io.ringsort.codec;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.io.IOException;
import java.util.Objects;

/**
 * Writes and reads one type, and says how its keys are ordered and partitioned. {@link Codecs} has the built-in ones
 * and makes new ones.
 *
 * <p>A {@code Sorter} calls a codec on one thread at a time, unless it is asked for more. A job calls it from several at once, so a
 * codec for jobs must hold no mutable state.
 *
 * @param <T> the type, whose values are never null
 */
public interface Codec<T> {
    /** Returns the class under which {@link RawComparators#register} may have an order for this type. */
    Class<? super T> type();

    /** Appends {@code value} to {@code out}. Both are lent for this call only. */
    void write(T value, Encoder out) throws IOException;

    /** Reads what {@link #write} wrote, as an object for the caller to keep. {@code in} is valid only during this call. */
    T read(Decoder in) throws IOException;

    /**
     * As {@link #read}, but may overwrite and return {@code spare}, an object that this codec returned earlier and that
     * nobody needs any more. Override it for a mutable type, and sorting it need not allocate.
     */
    default T readReusing(Decoder in, T spare) throws IOException {
        return read(in);
    }

    /**
     * Returns the order of this codec's bytes. By default that is the comparator registered for {@link #type}, or else
     * {@code compareTo} on decoded keys.
     *
     * @throws IllegalArgumentException if the type has neither
     */
    default RawComparator comparator() {
        return RawComparators.lookUp(this);
    }

    /**
     * Returns the hash that picks a key's partition. Keys that {@link #comparator} ties need one hash, in every JVM: a job
     * that finds two of them in different partitions fails. By default it is a hash of the key's bytes.
     */
    default int hash(T value) {
        ByteSink bytes = new ByteSink();
        bytes.encode(this, value);
        return Bytes.hash(bytes.array(), 0, bytes.length());
    }

    /**
     * Returns a codec with the same bytes and hash, whose keys sort by {@code order}.
     *
     * @throws IllegalArgumentException if {@code order} is known to read these bytes as another type
     */
    default Codec<T> orderedBy(RawComparator order) {
        return new ReorderedCodec<>(this, Objects.requireNonNull(order, "order"));
    }

    /** Returns a codec with the same bytes and hash, whose keys sort the other way. Equal keys keep their order. */
    default Codec<T> reversed() {
        return orderedBy(comparator().reversed());
    }

    /** The writing half of a codec. */
    @FunctionalInterface
    interface Writer<T> {
        /** Appends {@code value} to {@code out}. Both are lent for this call only. */
        void write(T value, Encoder out) throws IOException;
    }

    /** The reading half of a codec. */
    @FunctionalInterface
    interface Reader<T> {
        /** Reads one value, for the caller to keep. {@code in} is valid only during this call. */
        T read(Decoder in) throws IOException;
    }
}

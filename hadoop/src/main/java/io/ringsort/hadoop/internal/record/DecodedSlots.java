package io.ringsort.hadoop.internal.record;

import io.ringsort.codec.internal.KeySlots;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Comparator;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.jspecify.annotations.Nullable;

/** Slots that deserialize a key once as it is loaded, where Hadoop's comparator would do so at every comparison. */
final class DecodedSlots<T> implements KeySlots {
    /** An object keeps the arrays of the largest key that it has held, so one that held more is not used again. */
    private static final int MAX_REUSED_BYTES = 512;

    @FunctionalInterface
    private interface Decoder<T> {
        T decode(@Nullable T reuse) throws IOException;
    }

    private final DataInputBuffer input;
    private final Decoder<T> decoder;
    private final Comparator<T> order;
    private final T[] keys;
    private final boolean[] reusable;

    @SuppressWarnings("unchecked") // the array never leaves this class
    private DecodedSlots(DataInputBuffer input, Decoder<T> decoder, Comparator<T> order, int count) {
        this.input = input;
        this.decoder = decoder;
        this.order = order;
        keys = (T[]) new Object[count];
        reusable = new boolean[count];
    }

    /** Gives the order of a comparator that inherits {@link WritableComparator}'s way of comparing bytes. */
    static KeySlots ofWritables(WritableComparator comparator, int count) {
        DataInputBuffer input = new DataInputBuffer();
        Decoder<WritableComparable<?>> decoder = reuse -> {
            WritableComparable<?> key = reuse != null ? reuse : comparator.newKey();
            key.readFields(input);
            return key;
        };
        return new DecodedSlots<>(input, decoder, comparator::compare, count);
    }

    /** Gives the order of Hadoop's {@code JavaSerializationComparator}, which is that of {@code compareTo}. */
    @SuppressWarnings("unchecked") // that comparator makes the same cast
    static KeySlots ofSerializables(int count) {
        DataInputBuffer input = new DataInputBuffer();
        Deserializer<Serializable> deserializer = new JavaSerialization().getDeserializer(Serializable.class);
        try {
            deserializer.open(input);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new DecodedSlots<Serializable>(
                input, deserializer::deserialize, (left, right) -> ((Comparable<Object>) left).compareTo(right), count);
    }

    @Override
    public void load(int slot, byte[] bytes, int offset, int length) {
        input.reset(bytes, offset, length);
        T reuse = reusable[slot] ? keys[slot] : null;
        try {
            T key = decoder.decode(reuse);
            if (key != reuse) {
                keys[slot] = key;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reusable[slot] = length <= MAX_REUSED_BYTES;
    }

    @Override
    public int compare(int left, int right) {
        return order.compare(keys[left], keys[right]);
    }
}

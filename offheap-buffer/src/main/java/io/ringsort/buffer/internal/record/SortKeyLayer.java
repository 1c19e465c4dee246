package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.ComparatorKeys;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.VarInts;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts a {@link SortKeyOrder} on the radix path. Each record is stored as the value of another, whose key is its sort
 * key, so the sort and the merge see nothing but unsigned bytes. A {@linkplain ComparatorKeys partial sort key} holds the
 * record's key already, so that record may be stored with an empty one.
 */
public final class SortKeyLayer {
    private final SortKeyOrder order;
    private final @Nullable ComparatorKeys<?> fromObjects;
    private final RecordView record = new RecordView();
    private final ByteSource key = new ByteSource();
    private final ByteSink sortKey = new ByteSink();
    private final ByteSink restored = new ByteSink(0);

    private SortKeyLayer(SortKeyOrder order) {
        this.order = order;
        fromObjects = order.fromObjects();
    }

    /** Returns a layer for one thread, or null if {@code order} needs none. */
    public static @Nullable SortKeyLayer of(KeyOrder order) {
        return order instanceof SortKeyOrder sortKeys ? new SortKeyLayer(sortKeys) : null;
    }

    /** Returns an order for the keys that have been stored so far. Ask again for later ones: its kind may change. */
    public static KeyOrder stored(KeyOrder order) {
        return order instanceof SortKeyOrder sortKeys ? sortKeys.ofSortKeys(false) : order;
    }

    /** Returns an order for any keys that may be stored. */
    public static KeyOrder storedForGood(KeyOrder order) {
        return order instanceof SortKeyOrder sortKeys ? sortKeys.ofSortKeys(true) : order;
    }

    /** Returns whether the order can write a sort key from a key as an object. */
    boolean readsObjects() {
        return fromObjects != null;
    }

    /** Returns whether the sort key holds the encoded object. */
    boolean appendSortKey(Object object, ByteSink out) {
        return Objects.requireNonNull(fromObjects).append(object, out);
    }

    /** Wraps the record that reaches from {@code start} to the end of {@code bytes}, in place. */
    void wrapLastRecord(ByteSink bytes, int start) {
        record.wrap(bytes.array(), start);
        sortKey.clear(Block.TARGET_BYTES);
        order.append(key.wrap(record.array(), record.keyOffset(), record.keyLength()), sortKey);
        int size = bytes.length() - start;
        int added = VarInts.sizeOf(sortKey.length()) + VarInts.sizeOf(size) + sortKey.length();
        if ((long) added + size > ByteSink.MAX_RECORD_BYTES + 4 * VarInts.MAX_BYTES) {
            throw ByteSink.tooLarge((long) added + size);
        }
        byte[] array = bytes.reserve(added);
        System.arraycopy(array, start, array, start + added, size);
        int keyOffset = VarInts.write(array, VarInts.write(array, start, sortKey.length()), size);
        System.arraycopy(sortKey.array(), 0, array, keyOffset, sortKey.length());
        bytes.setLength(start + added + size);
    }

    /** Points {@code view}, which may be {@code stored} itself, at the record as it was collected. It lasts until the next call. */
    public void unwrap(RecordView stored, RecordView view) {
        byte[] bytes = stored.array();
        int keyOffset = stored.keyOffset();
        int valueOffset = stored.valueOffset();
        view.wrap(bytes, valueOffset);
        if (view.keyLength() == 0 && fromObjects != null) {
            restored.clear(Block.TARGET_BYTES);
            int keyLength = ComparatorKeys.objectBytes(bytes, valueOffset);
            restored.writeVLong(keyLength);
            restored.writeVLong(view.valueLength());
            restored.write(bytes, keyOffset, keyLength);
            restored.write(bytes, view.valueOffset(), view.valueLength());
            view.wrap(restored.array(), 0);
        }
    }

    /** Returns the records of {@code stored} as they were collected. */
    public static BlockSource unwrap(BlockSource stored, KeyOrder order) {
        SortKeyLayer layer = of(order);
        if (layer == null) {
            return stored;
        }
        Block wrapped = new Block();
        RecordView outer = new RecordView();
        return new BlockSource() {
            @Override
            public boolean fill(Block block) {
                if (!stored.fill(wrapped)) {
                    return false;
                }
                block.reset(wrapped.partition());
                block.bytes().reserve(wrapped.length());
                for (int at = 0; at < wrapped.length(); at = outer.end()) {
                    outer.wrap(wrapped.array(), at);
                    layer.unwrap(outer, layer.record);
                    layer.record.copyTo(block.bytes());
                }
                block.addRecords(wrapped.records());
                return true;
            }

            @Override
            public void close() {
                stored.close();
            }
        };
    }
}

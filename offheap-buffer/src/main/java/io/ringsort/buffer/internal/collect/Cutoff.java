package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.spi.ObjectOrder;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** In a sort that keeps only its first n records: the nth so far. No record that comes after it need be collected. */
public final class Cutoff {

    private static final int NTH = 0;
    private static final int OTHER = 1;

    private final KeyOrder order;
    private final @Nullable ObjectOrder<?> objects;

    /** A record is dropped from this result of comparing it with the nth on. */
    private final int dropFrom;

    /** As it is stored. It is null until there have been n. */
    private volatile byte @Nullable [] nth;

    /** @param keepsEqual whether a later record with the nth key still counts, since it will be folded in */
    public Cutoff(KeyOrder order, @Nullable ObjectOrder<?> objects, boolean keepsEqual) {
        this.order = order;
        this.objects = objects;
        dropFrom = keepsEqual ? 1 : 0;
    }

    public void set(byte[] record) {
        nth = record;
    }

    /** One thread's view of the cutoff. */
    final class Filter {
        private final KeySlots slots = SortKeyLayer.storedForGood(order).newSlots(2);
        private final RecordView view = new RecordView();
        private byte @Nullable [] loaded;
        private @Nullable Object nthKey;

        /** Returns whether a key can be dropped before it is encoded. */
        @SuppressWarnings("unchecked") // the key is one of the codec's
        boolean drops(Object key) {
            return objects != null
                    && load()
                    && ((Comparator<Object>) objects.comparator()).compare(key, nthKey) >= dropFrom;
        }

        /** Returns whether the stored record at {@code offset} can be dropped. */
        boolean drops(byte[] bytes, int offset) {
            if (!load()) {
                return false;
            }
            view.wrap(bytes, offset);
            slots.load(OTHER, bytes, view.keyOffset(), view.keyLength());
            return slots.compare(OTHER, NTH) >= dropFrom;
        }

        private boolean load() {
            byte[] record = nth;
            if (record != loaded && record != null) {
                view.wrap(record, 0);
                slots.load(NTH, record, view.keyOffset(), view.keyLength());
                if (objects != null) {
                    SortKeyLayer layer = SortKeyLayer.of(order);
                    if (layer != null) {
                        layer.unwrap(view, view);
                    }
                    nthKey = new ByteSource().decode(objects.codec(), view.array(), view.keyOffset(), view.keyLength());
                }
                loaded = record;
            }
            return record != null;
        }
    }
}

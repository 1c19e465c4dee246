package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.WordOrder;
import org.jspecify.annotations.Nullable;

/** Keeps a copy of a group's first record, and tells whether later records belong to the group. */
public final class GroupKey {
    private static final int FIRST = 0;
    private static final int OTHER = 1;

    private final ByteSink copy = new ByteSink();
    private final RecordView first = new RecordView();

    /** Null where comparing bytes is enough. */
    private final @Nullable KeySlots slots;

    public GroupKey(KeyOrder grouping) {
        slots = grouping instanceof WordOrder words && words.equalKeysHaveEqualBytes() ? null : grouping.newSlots(2);
    }

    public boolean comparesBytes() {
        return slots == null;
    }

    /** Starts a group with {@code record}. */
    public void set(RecordView record) {
        copy.clear(Block.TARGET_BYTES);
        record.copyTo(copy);
        first.wrap(copy.array(), 0);
        if (slots != null) {
            slots.load(FIRST, first.array(), first.keyOffset(), first.keyLength());
        }
    }

    /** Returns the group's first record, which lasts until the next {@link #set}. */
    public RecordView first() {
        return first;
    }

    public boolean matches(RecordView record) {
        if (slots == null) {
            return sameKeyBytes(first, record);
        }
        slots.load(OTHER, record.array(), record.keyOffset(), record.keyLength());
        return slots.compare(FIRST, OTHER) == 0;
    }

    public static boolean sameKeyBytes(RecordView left, RecordView right) {
        return left.keyLength() == right.keyLength()
                && Bytes.equalWithSlack(
                        left.array(), left.keyOffset(), right.array(), right.keyOffset(), left.keyLength());
    }
}

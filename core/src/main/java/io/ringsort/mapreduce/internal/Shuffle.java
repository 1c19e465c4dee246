package io.ringsort.mapreduce.internal;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.Reducer;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What happens between a job's mappers and its output. A stage changes only a fresh {@link #copy}. */
public final class Shuffle {
    static final int MAX_REDUCERS = 1 << 20;

    final Codec<Object> keys;
    final Codec<Object> values;

    @Nullable
    BinaryOperator<Object> fold;

    @Nullable
    Supplier<Reducer<Object, Object, Object, Object>> combiners;

    @Nullable
    Partitioner<Object, Object> partitioner;

    boolean totalOrder;

    @Nullable
    RawComparator sortOrder;

    @Nullable
    RawComparator groupOrder;

    Supplier<Reducer<Object, Object, Object, Object>> reducers = IdentityReducer::new;

    /** Zero until it is set. */
    int reducerCount;

    Shuffle(Codec<Object> keys, Codec<Object> values) {
        this.keys = keys;
        this.values = values;
    }

    Shuffle copy() {
        Shuffle copy = new Shuffle(keys, values);
        copy.fold = fold;
        copy.combiners = combiners;
        copy.partitioner = partitioner;
        copy.totalOrder = totalOrder;
        copy.sortOrder = sortOrder;
        copy.groupOrder = groupOrder;
        copy.reducers = reducers;
        copy.reducerCount = reducerCount;
        return copy;
    }

    boolean needsReducer() {
        return fold != null
                || combiners != null
                || partitioner != null
                || totalOrder
                || sortOrder != null
                || groupOrder != null;
    }

    public KeyOrder sortOrder() {
        return KeyOrder.sorting(keys, sortOrder != null ? sortOrder : keys.comparator());
    }

    public KeyOrder groupOrder() {
        return groupOrder != null ? KeyOrder.grouping(keys, groupOrder) : sortOrder();
    }
}

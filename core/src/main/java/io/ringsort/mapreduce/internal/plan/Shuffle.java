package io.ringsort.mapreduce.internal.plan;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.mapreduce.JobContext;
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

    Supplier<Reducer<Object, Object, Object, Object>> reducers = Reducer::identity;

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

    public Codec<Object> keys() {
        return keys;
    }

    public Codec<Object> values() {
        return values;
    }

    public @Nullable BinaryOperator<Object> fold() {
        return fold;
    }

    public @Nullable Supplier<Reducer<Object, Object, Object, Object>> combiners() {
        return combiners;
    }

    public @Nullable Partitioner<Object, Object> partitioner() {
        return partitioner;
    }

    public boolean totalOrder() {
        return totalOrder;
    }

    public Supplier<Reducer<Object, Object, Object, Object>> reducers() {
        return reducers;
    }

    /** Returns the number that the job's code has set, or else the one that its properties give. */
    public int reducerCount(JobContext job) {
        return reducerCount != 0 ? reducerCount : (int) JobProperty.REDUCERS.number(job, 1);
    }

    public KeyOrder sortOrder() {
        return KeyOrder.sorting(keys, sortOrder != null ? sortOrder : keys.comparator());
    }

    public boolean hasOwnGroupOrder() {
        return groupOrder != null;
    }

    public KeyOrder groupOrder() {
        return groupOrder != null ? KeyOrder.grouping(keys, groupOrder) : sortOrder();
    }
}

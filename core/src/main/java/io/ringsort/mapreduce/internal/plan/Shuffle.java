package io.ringsort.mapreduce.internal.plan;

import io.ringsort.buffer.internal.collect.KeyPartitioner;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.VarInts;
import io.ringsort.codec.internal.keys.GroupKeys;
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

    @Nullable
    GroupKeys<Object> groupKey;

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
        copy.groupKey = groupKey;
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
                || hasOwnGroupOrder();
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

    /** Returns a partitioner for one thread, or null if the key codec's hash or a total order decides. */
    public @Nullable Partitioner<Object, Object> partitioner() {
        GroupKeys<Object> group = groupKey;
        if (partitioner != null || group == null) {
            return partitioner;
        }
        ByteSink scratch = new ByteSink();
        return (key, value, count) -> group.hash(key, scratch) % count;
    }

    /** Returns whether nothing sees to it that the keys of a group meet in one partition. */
    public boolean mayScatterGroups() {
        return groupOrder != null && groupKey == null && partitioner == null && !totalOrder;
    }

    /** Returns the default partitioner of strings, which hashes the bytes that have been encoded, or null for any other. */
    public @Nullable KeyPartitioner partitionerOfBytes(int partitions) {
        boolean hashed = partitions > 1 && partitioner == null && !totalOrder && groupKey == null;
        if (!hashed
                || !(Codecs.TEXT.equals(keys) || Codecs.STRING.equals(keys))
                || sortOrder() instanceof SortKeyOrder) {
            return null;
        }
        return (key, offset, length) -> {
            int header = VarInts.sizeAt(key[offset]);
            return (Bytes.hash(key, offset + header, length - header) & Integer.MAX_VALUE) % partitions;
        };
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
        RawComparator order = sortOrder != null ? sortOrder : keys.comparator();
        return groupKey != null ? groupKey.sorting(order) : KeyOrder.sorting(keys, order);
    }

    public boolean hasOwnGroupOrder() {
        return groupOrder != null || groupKey != null;
    }

    public KeyOrder groupOrder() {
        if (groupOrder != null) {
            return KeyOrder.grouping(keys, groupOrder);
        }
        return groupKey != null ? groupKey.grouping() : sortOrder();
    }
}

package io.ringsort.mapreduce.internal.plan;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.spi.KeyPartitioner;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.VarInts;
import io.ringsort.codec.internal.keys.GroupKeys;
import io.ringsort.codec.internal.keys.OwnOrders;
import io.ringsort.codec.internal.keys.SortKeyHash;
import io.ringsort.codec.internal.types.Transients;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.Reducer;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job's codecs, orders, combiner, partitioner and reducer. Only {@link #with} changes one, before it is shared. */
public final class Shuffle {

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

    Shuffle with(Consumer<Shuffle> change) {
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
        change.accept(copy);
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

    /** Returns the codec for the keys that mappers emit. */
    public Codec<Object> guardedKeys() {
        return Transients.guard(keys, sortComparator(), groupOrder, groupKey == null ? null : groupKey.comparator());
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

    /** Chooses a partitioning under which each group reaches one reducer, or refuses the job. */
    public Partitioning partitioning(int partitions) {
        if (partitions == 1) {
            return Partitioning.NONE;
        }
        if (partitioner != null || totalOrder) {
            return totalOrder ? Partitioning.RANGES : Partitioning.CUSTOM;
        }
        if (groupOrder == null && groupKey != null) {
            return Partitioning.SORT_KEY;
        }
        if (groupOrder == null && sortOrder == null) {
            return KnownLayout.hashesTiesAlike(keys) ? Partitioning.HASH : Partitioning.CHECKED_HASH;
        }
        RawComparator order = groupComparator();
        if (OwnOrders.includes(keys, order)) {
            return OwnOrders.agreesWithHash(keys, order) ? Partitioning.HASH : Partitioning.CHECKED_HASH;
        }
        if (SortKeyHash.of(keys, order) == null) {
            throw new JobException(
                    "the job has " + partitions + " reducers, and cannot tell which keys its "
                            + (groupOrder != null ? "grouping" : "sort")
                            + " comparator puts in one group, so a group could be divided among them; name the group with groupBy,"
                            + " start the order with a SortOrder or with Comparator.comparing(key) alone, call totalOrder(), or set a partitioner");
        }
        return Partitioning.SORT_KEY;
    }

    /** Returns the order that makes the groups, unless {@code groupBy} does. */
    private RawComparator groupComparator() {
        return groupOrder != null ? groupOrder : sortComparator();
    }

    private RawComparator sortComparator() {
        return sortOrder != null ? sortOrder : keys.comparator();
    }

    /** Returns, for one thread, the hash of {@link Partitioning#SORT_KEY}. */
    public SortKeyHash<Object> newSortKeyHash() {
        return groupOrder == null && groupKey != null
                ? groupKey.newHash()
                : requireNonNull(SortKeyHash.of(keys, groupComparator()));
    }

    /** Returns a partitioner that hashes the encoded bytes of a string key, or null if the job must partition by objects. */
    public @Nullable KeyPartitioner partitionerOfBytes(Partitions partitions) {
        if (partitions.partitioning() != Partitioning.HASH
                || !(Codecs.TEXT.equals(keys) || Codecs.STRING.equals(keys))
                || sortOrder() instanceof SortKeyOrder) {
            return null;
        }
        int count = partitions.count();
        return (key, offset, length) -> {
            int header = VarInts.sizeAt(key[offset]);
            return (Bytes.hash(key, offset + header, length - header) & Integer.MAX_VALUE) % count;
        };
    }

    public Supplier<Reducer<Object, Object, Object, Object>> reducers() {
        return reducers;
    }

    /** Returns the number that the job's code has set, or else the one that its properties give. */
    public int reducerCount(JobContext job) {
        return reducerCount != 0 ? reducerCount : (int) JobProperty.REDUCERS.number(job, 1);
    }

    public KeyOrder sortOrder() {
        RawComparator order = sortComparator();
        return groupKey != null ? groupKey.sorting(order) : KeyOrder.sorting(keys, order);
    }

    public boolean hasGroupingComparator() {
        return groupOrder != null;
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

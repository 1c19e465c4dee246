package io.ringsort;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.SortStatistics;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.SortHandle;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.internal.spi.FirstValueFold;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.buffer.internal.spi.ObjectOrder;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.keys.GroupKeys;
import io.ringsort.codec.internal.types.Transients;
import io.ringsort.internal.CodecFold;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Spliterator;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts more keys and values than fit in memory. Equal keys come out in the order they went in.
 *
 * <pre>{@code
 * try (Sorter<String, Long> sorter = Sorter.of(Codecs.STRING, Codecs.LONG).combine(Long::sum).open()) {
 *     words.forEach(word -> sorter.add(word, 1L));
 *     sorter.sorted().forEach((word, count) -> System.out.println(word + "\t" + count));
 * }
 * }</pre>
 *
 * <p>{@link #add} and {@link #sorted} belong to one thread at a time, and a call that overlaps another is refused with an
 * {@link IllegalStateException}; other threads add through a {@link #producer}.
 * {@link #statistics}, {@link #progress} and {@link #close} may be called from any. After a failure of the sort, every other call
 * throws that first failure again. An interrupt is such a failure.
 *
 * <p>Your comparator, key functions, combiner and codecs are called one at a time, by a thread that is in a call on this sorter or
 * its result. Producers and parallel streams run them on their own threads, side by side. {@link SortSettings#threadSafe} lets the
 * sorter's threads do so too, and a {@link io.ringsort.buffer.SortPool} may call them in the background, one at a time.
 *
 * <p>Its memory and files are freed by {@link #close}, at the end of the result, or else after it has become unreachable.
 *
 * @param <K> the keys
 * @param <V> the values
 */
public final class Sorter<K, V> implements AutoCloseable {
    private final SortBuffer buffer;
    private final SortHandle handle;
    private final SortPlan<K, V> plan;
    private final Producer<K, V> own;
    private volatile boolean sorting;
    private volatile @Nullable Reading<K, V> reading;

    private Sorter(SortBuffer buffer, SortHandle handle, SortPlan<K, V> plan) {
        this.buffer = buffer;
        this.handle = handle;
        this.plan = plan;
        own = new Producer<>(buffer.collector(), handle, plan.keys(), plan.values());
    }

    /** Starts to describe a sorter of keys with values. */
    public static <K, V> Builder<K, V> of(Codec<K> keys, Codec<V> values) {
        return new Builder<>(Objects.requireNonNull(keys, "keys"), Objects.requireNonNull(values, "values"));
    }

    /**
     * Starts to describe a sorter of the objects of a class, which {@link Codecs#ofClass} stores.
     *
     * @throws IllegalArgumentException with the path of a field that cannot be stored
     */
    public static <K> KeySorter.Builder<K> of(Class<K> type) {
        return of(Codecs.ofClass(type));
    }

    /** Starts to describe a sorter of keys alone. */
    public static <K> KeySorter.Builder<K> of(Codec<K> keys) {
        return new KeySorter.Builder<>(keys);
    }

    /**
     * Encodes a record, so the objects stay the caller's. If a codec throws, or the record is over 1 GiB, it is not
     * added and the sorter can still be used.
     */
    public void add(K key, V value) {
        own.add(key, value);
    }

    /** Returns a way for another thread to add records. Close it before calling {@link #sorted}. */
    public Producer<K, V> producer() {
        return new Producer<>(buffer.newCollector(), handle, plan.keys(), plan.values());
    }

    /**
     * Ends adding, and returns the records. They can be read once, until this sorter is closed.
     *
     * @throws IllegalStateException if it was called before, or a producer is still open
     */
    public SortedRecords<K, V> sorted() {
        return new SortedRecords<>(finish());
    }

    Reading<K, V> finish() {
        sorting = true;
        try {
            Reading<K, V> result =
                    new Reading<>(buffer.finish(), handle, plan, OptionalLong.of(buffer.records()), null);
            reading = result;
            return result;
        } finally {
            sorting = false;
        }
    }

    /** Adds the keys of a sorter that has no values, on all of its threads. */
    void addAll(Spliterator<? extends K> keys) {
        buffer.collect(
                new StreamPieces<K>(keys, plan.keys(), plan.settings().threads(), buffer::statistics)::newReader);
        handle.keepOpen();
    }

    /** Returns how far it has come. Any thread may call it, at any time. */
    public SortProgress progress() {
        boolean wasSorting = sorting;
        Reading<K, V> result = reading;
        SortProgress progress = result != null
                ? result.progress()
                : new SortProgress(
                        wasSorting ? SortProgress.Phase.SORTING : SortProgress.Phase.ADDING, OptionalDouble.empty());
        return buffer.isStopped() && progress.phase() != SortProgress.Phase.DONE
                ? new SortProgress(SortProgress.Phase.STOPPED, OptionalDouble.empty())
                : progress;
    }

    /** Returns what has been done so far. It still works after {@link #close}. */
    public SortStatistics statistics() {
        return buffer.statistics();
    }

    /**
     * Stops all work, then frees the memory and deletes the temporary files. Calls under way in other threads throw
     * {@link IllegalStateException}, and this waits for them to leave. Closing again only retries what could not be
     * released.
     */
    @Override
    public void close() {
        handle.close();
    }

    /**
     * Adds records from one thread at a time, while other producers add theirs. Equal keys keep their order within a
     * producer; between producers they have none.
     */
    public static final class Producer<K, V> implements AutoCloseable {
        private final Collector collector;
        private final SortHandle handle;
        private final Codec<K> keys;
        private final Codec<V> values;

        private Producer(Collector collector, SortHandle handle, Codec<K> keys, Codec<V> values) {
            this.handle = handle;
            this.collector = collector;
            this.keys = keys;
            this.values = values;
        }

        /** As {@link Sorter#add}. */
        public void add(K key, V value) {
            collector.lock();
            try {
                collector.add(keys, key, values, value);
            } finally {
                collector.unlock();
                handle.keepOpen();
            }
        }

        /** Hands the last records to the sorter, which stays open. */
        @Override
        public void close() {
            collector.close();
            handle.keepOpen();
        }
    }

    /** Describes a sorter. It holds no resources, and can open any number of sorters. */
    public static final class Builder<K, V> {
        private final Codec<K> keys;
        private final Codec<V> values;
        private @Nullable RawComparator order;
        private @Nullable GroupKeys<K> groups;
        private @Nullable BinaryOperator<V> combiner;
        private boolean distinct;
        private long limit = Engine.NO_LIMIT;
        private SortSettings settings = SortSettings.defaults();

        private Builder(Codec<K> keys, Codec<V> values) {
            this.keys = keys;
            this.values = values;
        }

        /**
         * Orders keys by comparing them as objects, instead of by their codec's order. The result is that of {@code List.sort}. A
         * {@link SortOrder} takes the radix path, and so does a chain of {@link Comparator#comparing} and its kin, up to a link of your own.
         * Any other comparator is several times slower: {@link SortStatistics#path} tells which it was. Its arguments are lent for the call only.
         */
        public Builder<K, V> sortComparator(Comparator<? super K> order) {
            return rawSortComparator(RawComparators.decoding(keys, order));
        }

        /** Orders keys by their bytes, instead of by their codec's order. */
        public Builder<K, V> rawSortComparator(RawComparator order) {
            this.order = Objects.requireNonNull(order, "order");
            return this;
        }

        /**
         * Sorts by the value of {@code group} first, with nulls last, and then by the order, if the keys have one. {@link #distinct} and
         * {@link SortedRecords#groups()} then go by that value alone; {@link #combine} and joins still go by both. The value must be of a type
         * that a {@link SortOrder} writes as bytes, or {@code add} refuses the record.
         */
        public Builder<K, V> groupBy(Function<? super K, ?> group) {
            groups = new GroupKeys<>(keys, Objects.requireNonNull(group, "group"));
            return this;
        }

        /**
         * Makes each key come out once, with its values folded from the earliest to the latest. {@code combiner} must be
         * associative, and may change and return its first argument.
         */
        public Builder<K, V> combine(BinaryOperator<V> combiner) {
            this.combiner = Objects.requireNonNull(combiner, "combiner");
            return this;
        }

        /**
         * Keeps only the first record added among those whose keys compare equal, or after {@link #groupBy} the first of each group in the
         * order. {@link #combine} overrides it.
         */
        public Builder<K, V> distinct() {
            distinct = true;
            return this;
        }

        /**
         * Keeps only the first {@code count} records of the result, after {@link #distinct} or {@link #combine}. A record that
         * cannot be among them is dropped as it is added, and nothing is spilled while they fit in half of {@code sortmb}, unless
         * both {@link #groupBy} and {@link #distinct} are set.
         *
         * @throws IllegalArgumentException if {@code count} is negative
         */
        public Builder<K, V> limit(long count) {
            if (count < 0) {
                throw new IllegalArgumentException("a limit of " + count + " is negative");
            }
            limit = count;
            return this;
        }

        /** Sets what should not come from the system properties or the defaults. */
        public Builder<K, V> settings(SortSettings settings) {
            this.settings = Objects.requireNonNull(settings, "settings");
            return this;
        }

        /**
         * Reserves the memory, and returns a sorter that the caller must close.
         *
         * @throws io.ringsort.buffer.SettingException if a setting is bad, or the machine cannot give the memory
         * @throws IllegalArgumentException if the keys have no order, or it would read them as another type
         */
        public Sorter<K, V> open() {
            SortPlan<K, V> plan = plan();
            Comparator<? super K> onObjects = groups == null ? KeyOrder.onObjects(keys, comparator()) : null;
            // The engine counts records and not groups, and needs one to compare with even if the reader wants none.
            long records = plan.distinctGroups() ? Engine.NO_LIMIT : Math.max(1, limit);
            Engine.Builder engine =
                    plan.engine().limit(records, onObjects == null ? null : new ObjectOrder<>(keys, onObjects));
            SortBuffer buffer = engine.openBuffer();
            return new Sorter<>(buffer, SortHandle.of(buffer), plan);
        }

        /**
         * Merges sources that are in this builder's order already, such as lists, results or {@link RecordFile}s. Among equal
         * keys, an earlier source's records come first. It reads a few kilobytes of each ahead; more sources than {@code
         * io.sort.factor} are first merged through temporary files, in this call. Close the result as you would {@code
         * Files.lines}.
         *
         * @throws IllegalArgumentException here or from the result, with the source and the position, if one is out of order
         */
        public Stream<Map.Entry<K, V>> merge(List<? extends Iterable<? extends Map.Entry<K, V>>> sources) {
            return SourceMerge.<K, V, Map.Entry<K, V>>of(
                    plan(),
                    sources,
                    new SourceMerge.Elements<>(Map.Entry::getKey, Map.Entry::getValue),
                    Reading::entry);
        }

        /** As {@link #merge}. Closing the result closes the streams, and so does a failure of this call. */
        public Stream<Map.Entry<K, V>> mergeStreams(List<? extends Stream<? extends Map.Entry<K, V>>> sources) {
            return SourceMerge.ofStreams(sources, this::merge);
        }

        /**
         * Takes a source that is in this builder's order already as if it were the result of a sort, so that it can be {@linkplain
         * SortedRecords#join joined} or grouped without one. Pass a stream as {@code stream::iterator}. Nothing is read until the result is, and
         * a join reads it to its end. Closing the join frees what it holds.
         *
         * @return records that throw {@link IllegalArgumentException}, with the position, at one that is out of order
         */
        public SortedRecords<K, V> presorted(Iterable<? extends Map.Entry<K, V>> source) {
            return SourceMerge.<K, V, Map.Entry<K, V>>presorted(
                    plan(), source, new SourceMerge.Elements<>(Map.Entry::getKey, Map.Entry::getValue));
        }

        /** As {@link #presorted(Iterable)}, for a source of values, each of which holds its {@code key}. */
        public SortedRecords<K, V> presorted(Iterable<? extends V> source, Function<? super V, ? extends K> key) {
            return SourceMerge.<K, V, V>presorted(
                    plan(), source, new SourceMerge.Elements<>(Objects.requireNonNull(key, "key"), value -> value));
        }

        /** Groups need no order within them. */
        private RawComparator comparator() {
            try {
                return order != null ? order : keys.comparator();
            } catch (IllegalArgumentException hasNone) {
                if (groups == null) {
                    throw hasNone;
                }
                return RawComparators.NOTHING;
            }
        }

        SortPlan<K, V> plan() {
            BinaryOperator<V> operator = combiner;
            Supplier<Fold> folds =
                    operator != null ? () -> new CodecFold<>(values, operator) : distinct ? FirstValueFold::new : null;
            return new SortPlan<>(
                    Transients.guard(keys, comparator(), groups == null ? null : groups.comparator()),
                    values,
                    groups == null ? KeyOrder.sorting(keys, comparator()) : groups.sorting(comparator()),
                    groups == null ? null : groups.grouping(),
                    groups != null && distinct && operator == null,
                    folds,
                    limit,
                    settings,
                    Settings.resolve(settings, System.getProperties()));
        }
    }
}

package io.ringsort;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.SortStatistics;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.RawComparator;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A {@link Sorter} of keys alone, with the same rules. {@link Sorter#of(Codec)} describes one.
 *
 * @param <K> the keys
 */
public final class KeySorter<K> implements AutoCloseable {
    private final Sorter<K, Nothing> sorter;

    private KeySorter(Sorter<K, Nothing> sorter) {
        this.sorter = sorter;
    }

    /** As {@link Sorter#add}. */
    public void add(K key) {
        sorter.add(key, Nothing.NOTHING);
    }

    /** As {@link Sorter#producer}. */
    public Producer<K> producer() {
        return new Producer<>(sorter.producer());
    }

    /** As {@link Sorter#sorted}. */
    public SortedKeys<K> sorted() {
        return new SortedKeys<>(sorter.finish());
    }

    /** As {@link Sorter#statistics}. */
    public SortStatistics statistics() {
        return sorter.statistics();
    }

    /** As {@link Sorter#progress}. */
    public SortProgress progress() {
        return sorter.progress();
    }

    /** As {@link Sorter#close}. */
    @Override
    public void close() {
        sorter.close();
    }

    /** A {@link Sorter.Producer} of keys alone. */
    public static final class Producer<K> implements AutoCloseable {
        private final Sorter.Producer<K, Nothing> producer;

        private Producer(Sorter.Producer<K, Nothing> producer) {
            this.producer = producer;
        }

        /** As {@link Sorter#add}. */
        public void add(K key) {
            producer.add(key, Nothing.NOTHING);
        }

        /** Hands the last keys to the sorter, which stays open. */
        @Override
        public void close() {
            producer.close();
        }
    }

    /** Describes a sorter of keys. It holds no resources, and can open any number of sorters. */
    public static final class Builder<K> {
        private final Sorter.Builder<K, Nothing> builder;

        Builder(Codec<K> keys) {
            builder = Sorter.of(keys, Codecs.NOTHING);
        }

        /** As {@link Sorter.Builder#sortComparator}. */
        public Builder<K> sortComparator(Comparator<? super K> order) {
            builder.sortComparator(order);
            return this;
        }

        /** As {@link Sorter.Builder#rawSortComparator}. */
        public Builder<K> rawSortComparator(RawComparator order) {
            builder.rawSortComparator(order);
            return this;
        }

        /** As {@link Sorter.Builder#groupBy}. */
        public Builder<K> groupBy(Function<? super K, ?> group) {
            builder.groupBy(group);
            return this;
        }

        /** Keeps only the first key added among those that compare equal, or after {@link #groupBy} the first of each group. */
        public Builder<K> distinct() {
            builder.distinct();
            return this;
        }

        /** As {@link Sorter.Builder#limit}. */
        public Builder<K> limit(long count) {
            builder.limit(count);
            return this;
        }

        /** As {@link Sorter.Builder#settings}. */
        public Builder<K> settings(SortSettings settings) {
            builder.settings(settings);
            return this;
        }

        /** As {@link Sorter.Builder#open}. */
        public KeySorter<K> open() {
            return new KeySorter<>(builder.open());
        }

        /** As {@link Sorter.Builder#merge}. */
        public Stream<K> merge(List<? extends Iterable<? extends K>> sources) {
            return SourceMerge.<K, Nothing, K>of(
                    builder.plan(),
                    sources,
                    new SourceMerge.Elements<>(key -> key, key -> Nothing.NOTHING),
                    Reading::key);
        }

        /** As {@link Sorter.Builder#mergeStreams}. */
        public Stream<K> mergeStreams(List<? extends Stream<? extends K>> sources) {
            return SourceMerge.ofStreams(sources, this::merge);
        }

        /**
         * Reads all of {@code input} now, and returns it in order. The result owns a sorter, so close it as you would
         * {@code Files.lines}; that closes {@code input} too, and so does a failure of this call.
         *
         * <p>The stages of a parallel stream run on all of the sort's threads, and so do the codec and the order's key functions. Equal
         * keys still keep the stream's order. A source that reads an iterator, as {@code BufferedReader.lines} does, can only be
         * divided into ever larger batches; once those threaten the heap, one thread runs the rest.
         */
        public Stream<K> sort(Stream<? extends K> input) {
            try {
                KeySorter<K> sorter = open();
                try {
                    if (input.isParallel()) {
                        sorter.sorter.addAll(input.spliterator());
                    } else {
                        input.forEachOrdered(sorter::add);
                    }
                    return sorter.sorted().stream().onClose(sorter::close).onClose(input::close);
                } catch (RuntimeException | Error e) {
                    try (sorter) {
                        throw e;
                    }
                }
            } catch (RuntimeException | Error e) {
                try (input) {
                    throw e;
                }
            }
        }
    }
}

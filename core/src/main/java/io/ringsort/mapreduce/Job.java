package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.Stages;
import java.util.Comparator;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The description of a MapReduce job. It does nothing until a runner, such as {@link LocalRunner}, executes it.
 *
 * <pre>{@code
 * Job job = Job.reading(TextInput.of("books/*.txt"))
 *         .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> line.forEachToken(word -> out.emit(word, 1L)))
 *         .combine(Long::sum)
 *         .reduce(Reducer.folding(Long::sum))
 *         .reducers(4)
 *         .writing(TextOutput.to("counts"));
 * }</pre>
 *
 * <p>A job and its stages are immutable: each method returns a new one. Ringsort implements these interfaces; later
 * releases may add methods.
 */
public interface Job {
    /** Starts describing a job that reads {@code input}. */
    static <K, V> Reading<K, V> reading(InputFormat<K, V> input) {
        return Stages.reading(input);
    }

    /** Returns the name that reports and a cluster show for this job. */
    String name();

    /** Returns this job under another name. */
    Job named(String name);

    /** Returns this job with settings for its sort, which win over the system properties. */
    Job settings(SortSettings settings);

    /** Returns this job with a file that its tasks can get from {@link TaskContext#cached}. */
    Job caching(CacheFile<?> file);

    /** Returns this job with an extra output that its mappers and reducers can emit to. */
    Job alsoWriting(NamedOutput<?, ?> output);

    /** Returns this job with an output that is deleted when its {@link JobDefinition}'s chain ends, in any way. */
    default Job temporary() {
        return JobPlan.of(this).temporary();
    }

    /** A job that has an input, of records with keys {@code K} and values {@code V}. */
    interface Reading<K, V> {
        /** Maps every record with {@code mapper}, which all tasks share, so it must hold no mutable state. */
        default <K2, V2> Mapped<K2, V2> map(
                Codec<K2> keys, Codec<V2> values, Mapper<? super K, ? super V, K2, V2> mapper) {
            requireNonNull(mapper, "mapper");
            return map(keys, values, () -> mapper);
        }

        /** Maps every record with a mapper that is made anew for each task, and so may hold state. */
        <K2, V2> Mapped<K2, V2> map(
                Codec<K2> keys, Codec<V2> values, Supplier<? extends Mapper<? super K, ? super V, K2, V2>> mappers);
    }

    /** A job whose mappers emit keys {@code K} and values {@code V}. */
    interface Mapped<K, V> {
        /** Adds an input with a shared mapper of its own. Among equal keys, its records follow the earlier inputs'. */
        default <A, B> Mapped<K, V> alsoReading(InputFormat<A, B> input, Mapper<? super A, ? super B, K, V> mapper) {
            requireNonNull(mapper, "mapper");
            return alsoReading(input, () -> mapper);
        }

        /** Adds an input whose mapper is made anew for each task. */
        <A, B> Mapped<K, V> alsoReading(
                InputFormat<A, B> input, Supplier<? extends Mapper<? super A, ? super B, K, V>> mappers);

        /**
         * Folds the values of equal keys before they reach the reducer, as often as that saves work. {@code fold} must
         * be associative and stateless. It is the fastest kind of combiner. Write {@code BigDecimal::add} as a
         * lambda, since that method's overload makes the call ambiguous.
         */
        Mapped<K, V> combine(BinaryOperator<V> fold);

        /**
         * Runs a stateless reducer over parts of the map output, any number of times. It sees groups by the sort order,
         * and may emit only keys that are equal to its group's under that order. It runs at each spill or at a
         * buffer's end, and again after {@code ringsort.combine.minspills} spills.
         */
        default Mapped<K, V> combine(Reducer<K, V, K, V> combiner) {
            requireNonNull(combiner, "combiner");
            return combine(() -> combiner);
        }

        /** Combines with a reducer that is made, set up and cleaned up anew each time that it runs. */
        Mapped<K, V> combine(Supplier<? extends Reducer<K, V, K, V>> combiners);

        /**
         * Sends keys to reducers by {@code partitioner}, which then decides alone which keys can meet in a group. One reducer
         * needs no call to it.
         *
         * @throws IllegalStateException if the job has a {@link #totalOrder}
         */
        Mapped<K, V> partitioner(Partitioner<? super K, ? super V> partitioner);

        /**
         * Gives each reducer a range of keys, so that the part files, one after another, are sorted. The ranges are
         * chosen at submission, by running the mappers over a sample of the input; what they count or emit to named
         * outputs there is dropped. A group is never divided.
         *
         * @throws IllegalStateException if the job has a {@link #partitioner}
         */
        Mapped<K, V> totalOrder();

        /**
         * Sorts decoded keys by {@code order}, not by the key codec's order. A {@code SortOrder} takes the radix path, and so does a
         * chain of {@link Comparator#comparing} and its kin.
         *
         * <p>Keys that it ties make a group, unless the job groups otherwise, and a group reaches one reducer. With several
         * reducers, any other comparator but the natural order and its reverse therefore needs {@link #groupBy}, {@link #totalOrder}
         * or a {@link #partitioner}, or the job is refused.
         */
        Mapped<K, V> sortComparator(Comparator<? super K> order);

        /** As {@link #sortComparator}, on encoded keys. The built-in orders, composites and sort keys need no partitioner. */
        Mapped<K, V> rawSortComparator(RawComparator order);

        /**
         * Gives each call of the reducer all the records whose keys have one value of {@code group}, in the job's order. It
         * sorts by that value first and partitions by it, so no partitioner or grouping comparator is needed. The value may be null,
         * or of a type that a {@code SortOrder} writes as bytes; any other fails the job.
         */
        default Mapped<K, V> groupBy(Function<? super K, ?> group) {
            throw new UnsupportedOperationException("a job must come from Job.reading");
        }

        /**
         * Puts keys that are equal under {@code order} in one call of the reducer. The sort must keep them together: a key that is
         * seen to return after its group fails the job. By default the sort order decides. It wins over {@link #groupBy}, which still sorts. With several reducers it chooses the partition, or
         * the job is refused, as {@link #sortComparator} describes.
         */
        Mapped<K, V> groupingComparator(Comparator<? super K> order);

        /** As {@link #groupingComparator}, on encoded keys. A built-in order groups by the key's first field. */
        Mapped<K, V> rawGroupingComparator(RawComparator order);

        /** Reduces every group with {@code reducer}, which all tasks share, so it must hold no mutable state. */
        default <K2, V2> Reduced<K2, V2> reduce(Reducer<K, V, K2, V2> reducer) {
            requireNonNull(reducer, "reducer");
            return reduce(() -> reducer);
        }

        /** Reduces every group with a reducer that is made anew for each task, and so may hold state. */
        <K2, V2> Reduced<K2, V2> reduce(Supplier<? extends Reducer<K, V, K2, V2>> reducers);

        /**
         * Ends a map-only job: each map task writes what it emits, unsorted, to {@code part-m-00000} and so on.
         *
         * @throws IllegalStateException if a combiner, a partitioner or an order was set, which only a reducer can use
         */
        Job writing(OutputFormat<? super K, ? super V> output);
    }

    /** A job whose reducers emit keys {@code K} and values {@code V}. */
    interface Reduced<K, V> {
        /** Sets the number of reducers, and so of part files, empty ones included. The default is {@code mapreduce.job.reduces}, or 1. */
        Reduced<K, V> reducers(int count);

        /** Ends the job: each reducer writes what it emits to {@code part-r-00000} and so on. */
        Job writing(OutputFormat<? super K, ? super V> output);
    }
}

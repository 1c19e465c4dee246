package io.ringsort.mapreduce.internal.plan;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.keys.GroupKeys;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.Reducer;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps by which a user builds a {@link JobPlan}. */
public final class Stages {
    private static final String DEFAULT_NAME = "job";

    private Stages() {}

    public static <K, V> Job.Reading<K, V> reading(InputFormat<K, V> input) {
        return new Reading<>(requireNonNull(input, "input"));
    }

    /** Forgets type arguments, once the signature of a stage's method has made them agree. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T erase(Object typed, String name) {
        return (T) requireNonNull(typed, name);
    }

    private static JobPlan plan(List<JobPlan.Input> inputs, @Nullable Shuffle shuffle, OutputFormat<?, ?> output) {
        return new JobPlan(
                DEFAULT_NAME,
                SortSettings.defaults(),
                inputs,
                shuffle,
                erase(output, "output"),
                List.of(),
                List.of(),
                false);
    }

    private static JobPlan.Input input(InputFormat<?, ?> format, Supplier<?> mappers) {
        return new JobPlan.Input(erase(format, "input"), erase(mappers, "mappers"));
    }

    private record Reading<K, V>(InputFormat<K, V> format) implements Job.Reading<K, V> {
        @Override
        public <K2, V2> Job.Mapped<K2, V2> map(
                Codec<K2> keys, Codec<V2> values, Supplier<? extends Mapper<? super K, ? super V, K2, V2>> mappers) {
            return new Mapped<>(
                    List.of(input(format, mappers)), new Shuffle(erase(keys, "keys"), erase(values, "values")));
        }
    }

    private record Mapped<K, V>(List<JobPlan.Input> inputs, Shuffle shuffle) implements Job.Mapped<K, V> {
        @Override
        public <A, B> Job.Mapped<K, V> alsoReading(
                InputFormat<A, B> format, Supplier<? extends Mapper<? super A, ? super B, K, V>> mappers) {
            return new Mapped<>(JobPlan.plus(inputs, input(format, mappers)), shuffle);
        }

        @Override
        public Job.Mapped<K, V> combine(BinaryOperator<V> fold) {
            return new Mapped<>(inputs, shuffle.with(next -> {
                next.fold = erase(fold, "fold");
                next.combiners = null;
            }));
        }

        @Override
        public Job.Mapped<K, V> combine(Supplier<? extends Reducer<K, V, K, V>> combiners) {
            return new Mapped<>(inputs, shuffle.with(next -> {
                next.fold = null;
                next.combiners = erase(combiners, "combiners");
            }));
        }

        @Override
        public Job.Mapped<K, V> partitioner(Partitioner<? super K, ? super V> partitioner) {
            return partitionedOneWay(shuffle.with(next -> next.partitioner = erase(partitioner, "partitioner")));
        }

        @Override
        public Job.Mapped<K, V> totalOrder() {
            return partitionedOneWay(shuffle.with(next -> next.totalOrder = true));
        }

        private Job.Mapped<K, V> partitionedOneWay(Shuffle next) {
            if (next.totalOrder && next.partitioner != null) {
                throw new IllegalStateException(
                        "a partitioner and totalOrder() both choose each key's reducer; keep one of the two");
            }
            return new Mapped<>(inputs, next);
        }

        @Override
        public Job.Mapped<K, V> sortComparator(Comparator<? super K> order) {
            return rawSortComparator(decoding(order));
        }

        @Override
        public Job.Mapped<K, V> rawSortComparator(RawComparator order) {
            return new Mapped<>(inputs, shuffle.with(next -> next.sortOrder = checked(order)));
        }

        @Override
        public Job.Mapped<K, V> groupingComparator(Comparator<? super K> order) {
            return rawGroupingComparator(decoding(order));
        }

        @Override
        public Job.Mapped<K, V> rawGroupingComparator(RawComparator order) {
            return new Mapped<>(inputs, shuffle.with(next -> next.groupOrder = checked(order)));
        }

        @Override
        public Job.Mapped<K, V> groupBy(Function<? super K, ?> group) {
            return new Mapped<>(
                    inputs,
                    shuffle.with(next -> next.groupKey =
                            new GroupKeys<>(shuffle.keys, Stages.<Function<Object, ?>>erase(group, "group"))));
        }

        private RawComparator checked(RawComparator order) {
            KeyLayout.check(shuffle.keys, requireNonNull(order, "order"));
            return order;
        }

        private RawComparator decoding(Comparator<? super K> order) {
            return RawComparators.decoding(shuffle.keys, Stages.<Comparator<Object>>erase(order, "order"));
        }

        @Override
        public <K2, V2> Job.Reduced<K2, V2> reduce(Supplier<? extends Reducer<K, V, K2, V2>> reducers) {
            return new Reduced<>(inputs, shuffle.with(next -> next.reducers = erase(reducers, "reducers")));
        }

        @Override
        public Job writing(OutputFormat<? super K, ? super V> output) {
            if (shuffle.needsReducer()) {
                throw new IllegalStateException("a map-only job does not sort, partition or combine;"
                        + " to write sorted records as they are, add reduce(Reducer.identity())");
            }
            return plan(inputs, null, output);
        }
    }

    private record Reduced<K, V>(List<JobPlan.Input> inputs, Shuffle shuffle) implements Job.Reduced<K, V> {
        @Override
        public Job.Reduced<K, V> reducers(int count) {
            if (count < 1 || count > JobProperty.MAX_REDUCERS) {
                throw new IllegalArgumentException(
                        "the number of reducers must be from 1 to " + JobProperty.MAX_REDUCERS + ", not " + count);
            }
            return new Reduced<>(inputs, shuffle.with(next -> next.reducerCount = count));
        }

        @Override
        public Job writing(OutputFormat<? super K, ? super V> output) {
            return plan(inputs, shuffle, output);
        }
    }
}

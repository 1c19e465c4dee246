package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.internal.task.IdentityReducer;
import java.util.Iterator;
import java.util.function.BinaryOperator;

/**
 * Turns each group of records into any number of records. Whatever it throws fails the job, as the cause of a {@link
 * JobException}.
 *
 * @param <K> the mappers' keys
 * @param <V> the mappers' values
 * @param <K2> the keys that it emits
 * @param <V2> the values that it emits
 */
@FunctionalInterface
public interface Reducer<K, V, K2, V2> {
    /** Returns the reducer that emits every record as it is. It allocates nothing for {@link Codecs#TEXT}, or for a codec that reuses objects. */
    static <K, V> Reducer<K, V, K, V> identity() {
        return new IdentityReducer<>();
    }

    /** Returns a reducer that emits each group's first key with its values folded into one, first to last. */
    static <K, V> Reducer<K, V, K, V> folding(BinaryOperator<V> fold) {
        requireNonNull(fold, "fold");
        return (key, values, out) -> {
            Iterator<V> rest = values.iterator();
            V result = rest.next();
            while (rest.hasNext()) {
                result = fold.apply(result, rest.next());
            }
            out.emit(key, result);
        };
    }

    /** Runs before a task's first group. */
    default void setup(Context<K2, V2> out) throws Exception {}

    /**
     * Reduces one group, which has at least one value. Values that it leaves unread are skipped.
     *
     * @param key the group's first key; a {@link Text} is reused once this call returns
     */
    void reduce(K key, Values<K, V> values, Context<K2, V2> out) throws Exception;

    /** Runs after a task's last group, when it may still emit, and also when {@link #reduce} has failed. */
    default void cleanup(Context<K2, V2> out) throws Exception {}
}

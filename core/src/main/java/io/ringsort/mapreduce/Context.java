package io.ringsort.mapreduce;

/**
 * Where a mapper, combiner or reducer emits. A failure to emit fails the task, even if your code catches it.
 *
 * @param <K> the keys emitted
 * @param <V> the values emitted
 */
public interface Context<K, V> extends TaskContext {
    /** Emits a record. It is written before this call returns, so the objects can be reused. */
    void emit(K key, V value);

    /**
     * Writes a record straight to an extra output, unsorted. A combiner cannot, since it may run any number of times.
     *
     * @throws IllegalArgumentException if the output was not given to {@link Job#alsoWriting}
     */
    <A, B> void emit(NamedOutput<A, B> output, A key, B value);
}

package io.ringsort.mapreduce.internal.task;

import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.Values;

/** Emits every record as it is. */
public final class IdentityReducer<K, V> implements Reducer<K, V, K, V> {
    @Override
    public void reduce(K key, Values<K, V> values, Context<K, V> out) {
        if (values instanceof ReducerInput.Group group && out instanceof TaskScope scope) {
            group.emitAll(scope);
        } else {
            for (V value : values) {
                out.emit(values.key(), value);
            }
        }
    }
}

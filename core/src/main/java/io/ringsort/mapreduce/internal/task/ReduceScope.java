package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import org.jspecify.annotations.Nullable;

/** Runs a reducer or a combiner over sorted records. A subclass says where its records go. */
abstract class ReduceScope extends TaskScope {
    private @Nullable ReducerInput groups;

    ReduceScope(TaskHost host, CacheFiles cacheFiles) {
        super(host, cacheFiles);
    }

    final void runReducer(Reducer<Object, Object, Object, Object> reducer, ReducerInput input, Counter groupCount)
            throws Exception {
        groups = input;
        reducer.setup(this);
        checkHealthy();
        runWithCleanUp(
                () -> {
                    stage = null;
                    input.reduceAll(reducer, groupCount);
                    stage = "in cleanup";
                },
                () -> reducer.cleanup(this));
    }

    final ReducerInput groups() {
        return requireNonNull(groups);
    }

    /** Returns the failure of the work named {@code what}, with the place that it had reached. */
    final JobException failure(String what, Throwable thrown) {
        if (stage == null) {
            stage = "to read a key";
            Object key = groups().key();
            if (key != null) {
                Cleanup.after(thrown, () -> stage = "at key " + FailureWording.describeKey(key));
            }
        }
        return FailureWording.at(what + " failed " + stage, firstCause(thrown));
    }
}

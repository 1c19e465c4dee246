package io.ringsort.mapreduce;

/**
 * What a running task lends to your code. It belongs to the thread that called your code, until the task ends. Ringsort
 * implements it; later releases may add methods.
 */
public interface TaskContext extends JobContext {
    /** Returns the task's counter of that name, which starts at zero. The job's counters are the sums over its tasks. */
    Counter counter(String group, String name);

    /** Returns the counter that has the name of {@code key}, in the group that has the name of its class. */
    default Counter counter(Enum<?> key) {
        return counter(key.getDeclaringClass().getName(), key.name());
    }

    /**
     * Returns what was loaded from {@code file}. All tasks of the job in one process share that object, so read it only.
     *
     * @throws IllegalArgumentException if the file was not given to {@link Job#caching}
     */
    <T> T cached(CacheFile<T> file);
}

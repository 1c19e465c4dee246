package io.ringsort.hadoop.internal.format;

import io.ringsort.mapreduce.internal.task.TaskHost;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;

/**
 * Passes a format's counts and signs of life to its task's host. It holds no count back, since formats also count from threads of
 * their own, in their commit, and as Parquet does through a static field that another task has set.
 */
final class FormatReporter extends StatusReporter {
    private final TaskHost host;
    private final Map<List<String>, Counter> counters = new ConcurrentHashMap<>();

    FormatReporter(TaskHost host) {
        this.host = host;
    }

    @Override
    public Counter getCounter(Enum<?> key) {
        return getCounter(key.getDeclaringClass().getName(), key.name());
    }

    @Override
    public Counter getCounter(String group, String name) {
        return counters.computeIfAbsent(List.of(group, name), unseen -> new GenericCounter(name, name) {
            @Override
            public synchronized void increment(long amount) {
                super.increment(amount);
                host.count(group, name, amount);
            }

            @Override
            public synchronized void setValue(long value) {
                increment(value - getValue());
            }
        });
    }

    @Override
    public void progress() {
        host.heartbeat();
    }

    @Override
    public float getProgress() {
        return 0;
    }

    @Override
    public void setStatus(String status) {
        host.heartbeat();
    }
}

package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.JobProperty;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import io.ringsort.mapreduce.internal.plan.Shuffle;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the key ranges of a total order. It maps the first records at places spread evenly over the input's bytes,
 * so that input that is already sorted, or files of very different sizes, still give even ranges. The same input
 * always gives the same ranges.
 */
public final class Sampler {
    private static final int MIN_PROBES = 100;
    private static final int MAX_PROBES = 4000;
    private static final int PROBES_PER_REDUCER = 4;
    private static final int KEYS_PER_PROBE = 100;

    /** Bounds the search for keys where the mapper drops most records. */
    private static final int MAX_RECORDS_PER_KEY = 50;

    /** Bounds the sample's memory where keys are long. */
    private static final int MAX_SAMPLE_BYTES = 8 << 20;

    private final List<JobPlan.Input> inputs;
    private final Shuffle shuffle;
    private final int reducers;
    private final CacheFiles cacheFiles;
    private final TaskHost host;
    private final int probes;

    /** Splits finer than the job's own give the probes more places to start. */
    private long splitBytes;

    private final ByteSink keys = new ByteSink();
    private final List<Integer> keyEnds = new ArrayList<>();

    public Sampler(List<JobPlan.Input> inputs, Shuffle shuffle, int reducers, TaskHost host, CacheFiles cacheFiles) {
        this.inputs = inputs;
        this.shuffle = shuffle;
        this.reducers = reducers;
        this.cacheFiles = cacheFiles;
        this.host = host;
        probes = Math.min(MAX_PROBES, Math.max(MIN_PROBES, PROBES_PER_REDUCER * reducers));
    }

    public List<byte[]> boundaries() {
        try {
            probe();
            return choose();
        } catch (Throwable e) {
            throw FailureWording.at("cannot sample the keys", e);
        }
    }

    private void probe() throws IOException {
        splitBytes = Math.max(1, MapSplit.weight(MapSplit.listAll(inputs, host)) / probes);
        SamplingHost sampling = new SamplingHost();
        List<MapSplit> splits = MapSplit.listAll(inputs, sampling);
        double total = (double) MapSplit.weight(splits);
        long passed = 0;
        int used = 0;
        for (MapSplit split : splits) {
            passed += split.weight();
            int due = (int) Math.round(probes * ((double) passed / total));
            if (due > used) {
                new Probe(split, sampling, due - used).run();
                used = due;
            }
        }
    }

    private List<byte[]> choose() {
        int count = keyEnds.size();
        KeySlots slots = shuffle.sortOrder().newSlots(count);
        Integer[] sorted = new Integer[count];
        for (int i = 0; i < count; i++) {
            slots.load(i, keys.array(), keyStart(i), keyEnds.get(i) - keyStart(i));
            sorted[i] = i;
        }
        Arrays.sort(sorted, slots::compare);
        List<byte[]> boundaries = new ArrayList<>();
        int previous = 0;
        for (int reducer = 1; reducer < reducers; reducer++) {
            int at = Math.max(previous, (int) ((long) count * reducer / reducers));
            while (at < count && slots.compare(sorted[at], sorted[previous]) == 0) {
                at++; // a frequent key fills its range, and the next starts after it
            }
            if (at == count) {
                break;
            }
            boundaries.add(Arrays.copyOfRange(keys.array(), keyStart(sorted[at]), keyEnds.get(sorted[at])));
            previous = at;
        }
        return boundaries;
    }

    private int keyStart(int index) {
        return index == 0 ? 0 : keyEnds.get(index - 1);
    }

    private final class Probe extends MapScope {
        private final int countLimit;
        private final long byteLimit;
        private long recordsLeft;

        Probe(MapSplit split, TaskHost sampling, int shares) {
            super(inputs.get(split.input()), split, sampling, Sampler.this.cacheFiles);
            countLimit = keyEnds.size() + shares * KEYS_PER_PROBE;
            byteLimit = keys.length() + (long) shares * MAX_SAMPLE_BYTES / probes;
            recordsLeft = (long) shares * KEYS_PER_PROBE * MAX_RECORDS_PER_KEY;
        }

        void run() {
            try {
                runMapper();
            } catch (Throwable e) {
                throw failure("the mapper", e);
            } finally {
                end();
            }
        }

        private boolean hasRoom() {
            return keyEnds.size() < countLimit && keys.length() < byteLimit;
        }

        @Override
        boolean wantsMore() {
            return hasRoom() && recordsLeft-- > 0;
        }

        @Override
        void write(Object key, Object value) {
            host.checkCancelled();
            if (hasRoom()) {
                keys.encode(shuffle.keys(), requireNonNull(key, "a mapper emitted a null key"));
                keyEnds.add(keys.length());
            }
        }

        @Override
        void write(NamedOutput<?, ?> output, Object key, Object value) {}
    }

    /** The host without its counters, and with the finer split size. */
    private final class SamplingHost implements TaskHost {
        @Override
        public Optional<String> property(String name) {
            if (JobProperty.MIN_SPLIT_BYTES.isNamed(name)) {
                return Optional.empty();
            }
            return JobProperty.MAX_SPLIT_BYTES.isNamed(name)
                    ? Optional.of(Long.toString(splitBytes))
                    : host.property(name);
        }

        @Override
        public FileStore files() {
            return host.files();
        }

        @Override
        public void count(String group, String name, long amount) {}

        @Override
        public void checkCancelled() {
            host.checkCancelled();
        }

        @Override
        public InputStream openCacheFile(CacheFile<?> file) throws IOException {
            return host.openCacheFile(file);
        }
    }
}

package io.ringsort.buffer.internal;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.files.Storage;
import io.ringsort.buffer.internal.files.TempStorage;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.memory.OffHeap;
import io.ringsort.buffer.internal.merge.ExternalRun;
import io.ringsort.buffer.internal.merge.MergePasses;
import io.ringsort.buffer.internal.merge.Merges;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.internal.spi.Combiner;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.buffer.internal.spi.KeyPartitioner;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.ObjectOrder;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.spill.RunStore;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.stats.Snapshot;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.buffer.internal.support.WorkerThread;
import io.ringsort.buffer.internal.task.PoolBudget;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the buffers and merges of one sort or job share: the order, the combiner, the spill files and the statistics.
 * Close them before the engine.
 */
public final class Engine implements AutoCloseable {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    private static final long SPOOL_BYTES = 12 << 20;

    /** Many sorts of a pool may be read at once, so each holds little of its files, and spools half of that. */
    private static final long POOLED_MERGE_BYTES = 1 << 20;

    private final SortSpec spec;
    private final ThreadFactory threadFactory;
    private final CallbackPolicy callbacks;
    private final Merges.Space space;
    private final Meter meter;
    private final RunStore store;

    /** The worker pools of buffers and merges that have not released everything yet. A merge comes after the buffers that it reads. */
    private final Queue<WorkerPool> workerPools = new ConcurrentLinkedQueue<>();

    private Engine(Builder builder) {
        Settings settings = builder.settings;
        Reduction reduction = new Reduction(builder.order, builder.folds, builder.combiner);
        spec = new SortSpec(
                builder.order,
                builder.partitions,
                builder.partitioner,
                reduction,
                builder.limit,
                builder.objectOrder,
                settings);
        threadFactory = builder.threadFactory;
        callbacks = policy(builder.callbacks, settings);
        space = settings.pool() == null
                ? new Merges.Space(builder.memory, builder.mappedBytes, SPOOL_BYTES)
                : new Merges.Space(builder.memory, POOLED_MERGE_BYTES, POOLED_MERGE_BYTES / 2);
        meter = new Meter(builder.listener, builder.partitions);
        Storage storage = builder.storage != null ? builder.storage : new TempStorage(settings.tempDirs());
        store = new RunStore(storage, settings, meter);
    }

    /** A pool must be able to spill a sort whose owner is away. */
    private static CallbackPolicy policy(CallbackPolicy asked, Settings settings) {
        if (settings.threadSafe()) {
            return CallbackPolicy.ANY_THREADS;
        }
        return asked == CallbackPolicy.CALLERS_ONLY && settings.pool() != null ? CallbackPolicy.ONE_AT_A_TIME : asked;
    }

    public static Builder builder(KeyOrder order, Settings settings) {
        return new Builder(order, settings);
    }

    public static int checkPartitions(int partitions) {
        if (partitions < 1 || partitions > Entries.MAX_PARTITIONS) {
            throw new SettingException(
                    partitions + " partitions are refused: there must be 1 to " + Entries.MAX_PARTITIONS, null);
        }
        return partitions;
    }

    /** Opens a buffer that works with up to {@code threads}, its caller included. */
    public SortBuffer openBuffer(int threads) {
        return openBuffer(threads, 0);
    }

    /** As above, for a thread whose earlier buffers still have {@code heldBytes} of its {@code sortmb}. */
    public SortBuffer openBuffer(int threads, long heldBytes) {
        return openBuffer(threads, heldBytes, false);
    }

    private SortBuffer openBuffer(int threads, long heldBytes, boolean ownsFiles) {
        return assemble(
                threads,
                ownsFiles,
                workers -> new SortBuffer(spec, spec.ringBytes() - heldBytes, space, store, workers));
    }

    /** Takes over {@code runs}, oldest first, and merges them until they can be read in one pass. */
    public MergedRuns merge(List<SortedRun> runs, int threads) {
        return merge(runs, threads, settings().sortFactor());
    }

    /** As above, with no more than {@code factor} runs in one merge. It closes those that are from outside. */
    public MergedRuns merge(List<SortedRun> runs, int threads, int factor) {
        return assemble(threads, false, workers -> {
            List<Run> left = new ArrayList<>();
            for (SortedRun sorted : runs) {
                left.add(sorted.run);
                if (sorted.run instanceof ExternalRun outside) {
                    workers.lifecycle().own(outside);
                }
            }
            Merges merges = new Merges(spec.order(), spec.reduction(), store, space, workers);
            return workers.lifecycle().call(() -> {
                new MergePasses(merges, factor, meter).narrow(left);
                return new MergedRuns(left, merges, spec, meter, workers);
            });
        });
    }

    /** @param ownsFiles whether closing the result also deletes the engine's files */
    private <T> T assemble(int threads, boolean ownsFiles, Function<WorkerPool, T> stages) {
        SortPool pool = settings().pool();
        WorkerPool workers =
                new WorkerPool(threads, threadFactory, meter, callbacks, pool == null ? null : PoolBudget.of(pool));
        try {
            if (ownsFiles) {
                workers.lifecycle().own(store);
            } else {
                workerPools.removeIf(WorkerPool::isReleased);
                workerPools.add(workers);
            }
            return stages.apply(workers);
        } catch (RuntimeException | Error e) {
            Cleanup.after(e, workers);
            throw e;
        }
    }

    public EngineStatistics statistics() {
        return statistics(spec, meter);
    }

    static EngineStatistics statistics(SortSpec spec, Meter meter) {
        KeyOrder order = spec.order();
        Duration locked = Duration.ofNanos(meter.forAdvice.lockedNanos.get());
        return new Snapshot(
                meter,
                spec.settings(),
                new Snapshot.UsersCode(SortKeyLayer.stored(order) instanceof OpaqueOrder, spec.hasCombiner(), locked),
                order.path());
    }

    public Settings settings() {
        return spec.settings();
    }

    /** Finishes any close of a buffer or merge that failed, and deletes every run. It can be tried again. */
    @Override
    public void close() {
        Cleanup cleanup = new Cleanup();
        cleanup.add(store);
        workerPools.forEach(cleanup::add);
        cleanup.close();
    }

    /** Describes an engine. */
    public static final class Builder {
        private final KeyOrder order;
        private final Settings settings;
        private int partitions = 1;
        private @Nullable KeyPartitioner partitioner;

        private long limit = NO_LIMIT;
        private @Nullable ObjectOrder<?> objectOrder;
        private @Nullable Supplier<Fold> folds;
        private @Nullable Combiner combiner;
        private @Nullable Storage storage;
        private LongFunction<Memory> memory;
        private int mappedBytes = 32 << 20;
        private Listener listener = new Listener() {};
        private ThreadFactory threadFactory = Builder::newDaemon;
        private CallbackPolicy callbacks = CallbackPolicy.ANY_THREADS;

        private Builder(KeyOrder order, Settings settings) {
            this.order = order;
            this.settings = settings;
            memory = settings.pool() == null ? OffHeap.CURRENT::allocate : OffHeap.CURRENT::allocateUncached;
        }

        private static Thread newDaemon(Runnable work) {
            Thread thread = new WorkerThread(work, "ringsort-worker");
            thread.setDaemon(true);
            return thread;
        }

        public Builder partitions(int partitions) {
            this.partitions = checkPartitions(partitions);
            return this;
        }

        /** Has the engine find each record's partition, which is then collected as 0. The order must have no sort keys. */
        public Builder partitioner(KeyPartitioner partitioner) {
            this.partitioner = partitioner;
            return this;
        }

        /** Folds equal keys while collecting, at each spill and in every merge. It replaces a combiner. */
        public Builder fold(Supplier<Fold> folds) {
            this.folds = folds;
            combiner = null;
            return this;
        }

        /** Combines each spill, and the merge of a buffer's spills if there are enough. It replaces a fold. */
        public Builder combiner(Combiner combiner) {
            this.combiner = combiner;
            folds = null;
            return this;
        }

        /**
         * Lets a buffer of one partition, with no general combiner, drop what cannot be among its first {@code limit} records.
         * Its reader must stop there, since what follows has gaps.
         *
         * @param objects lets it drop keys before they are encoded
         */
        public Builder limit(long limit, @Nullable ObjectOrder<?> objects) {
            this.limit = limit;
            objectOrder = objects;
            return this;
        }

        /** Puts runs in {@code storage}, which the engine closes, instead of the temporary directories. */
        public Builder storage(Storage storage) {
            this.storage = storage;
            return this;
        }

        /** Allocates each ring and spool with {@code memory}, which is given the size in bytes. */
        public Builder memory(LongFunction<Memory> memory) {
            this.memory = memory;
            return this;
        }

        /** Sets how much of its files one buffer or merge may have mapped at once: at least 4 MiB, by default 32. */
        public Builder mappedBytes(int mappedBytes) {
            this.mappedBytes = mappedBytes;
            return this;
        }

        /** Says where users' code may be called, unless the settings say that it is thread-safe. By default anywhere. */
        public Builder callbacks(CallbackPolicy callbacks) {
            this.callbacks = callbacks;
            return this;
        }

        public Builder threadFactory(ThreadFactory threadFactory) {
            this.threadFactory = threadFactory;
            return this;
        }

        public Builder listener(Listener listener) {
            this.listener = listener;
            return this;
        }

        public Engine open() {
            return new Engine(this);
        }

        /** Opens an engine with a single buffer, whose close closes both. */
        public SortBuffer openBuffer() {
            return open().openBuffer(settings.threads(), 0, true);
        }
    }
}

package io.ringsort.buffer.internal;

import io.ringsort.buffer.SettingException;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the buffers and merges of one sort or job share: the order, the combiner, the spill files and the statistics.
 * Close them before the engine.
 */
public final class Engine implements AutoCloseable {
    private final Settings settings;
    private final KeyOrder order;
    private final @Nullable SortKeyOrder sortKeys;
    private final int partitions;
    private final @Nullable Supplier<Fold> folds;
    private final @Nullable Combiner combiner;
    private final ThreadFactory threadFactory;
    private final LongFunction<Memory> memory;
    private final int mappedBytes;
    private final Meter meter;
    private final RunStore store;

    private Engine(Builder builder) {
        settings = builder.settings;
        sortKeys = builder.order instanceof SortKeyOrder layered ? layered : null;
        order = sortKeys == null ? builder.order : WordOrder.UNSIGNED;
        partitions = builder.partitions;
        Supplier<Fold> plainFolds = builder.folds;
        folds = plainFolds == null || sortKeys == null ? plainFolds : () -> SortKeyLayer.wrap(plainFolds.get());
        combiner = builder.combiner;
        threadFactory = builder.threadFactory;
        memory = builder.memory;
        mappedBytes = builder.mappedBytes;
        meter = new Meter(builder.listener, partitions);
        Storage storage = builder.storage != null ? builder.storage : new TempStorage(settings.tempDirs());
        store = new RunStore(storage, settings, meter);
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

    public static void checkPartition(int partition, int partitions) {
        if (partition < 0 || partition >= partitions) {
            throw new IllegalArgumentException("partition " + partition + " is not in 0 to " + (partitions - 1));
        }
    }

    /** Opens a buffer that works with up to {@code threads}, its caller included. */
    public SortBuffer openBuffer(int threads) {
        return new SortBuffer(this, threads, () -> {});
    }

    /** Takes over {@code runs}, oldest first, and merges them until they can be read in one pass. */
    public MergedRuns merge(List<Run> runs, int threads) {
        return MergedRuns.standAlone(this, runs, threads);
    }

    public Snapshot statistics() {
        return new Snapshot(meter, new Advisor(settings, order instanceof OpaqueOrder, meter));
    }

    public Settings settings() {
        return settings;
    }

    /** Deletes every run. */
    @Override
    public void close() {
        store.close();
    }

    /** Returns the order of the keys as they are stored, which is that of sort keys if there are any. */
    KeyOrder order() {
        return order;
    }

    @Nullable
    SortKeyOrder sortKeys() {
        return sortKeys;
    }

    boolean comparesOnOneThread() {
        return order instanceof OpaqueOrder opaque && opaque.oneThread();
    }

    int partitions() {
        return partitions;
    }

    boolean folds() {
        return folds != null;
    }

    @Nullable
    Fold newFold() {
        return folds == null ? null : folds.get();
    }

    @Nullable
    Combiner combiner() {
        return combiner;
    }

    ThreadFactory threadFactory() {
        return threadFactory;
    }

    LongFunction<Memory> memory() {
        return memory;
    }

    int mappedBytes() {
        return mappedBytes;
    }

    Meter meter() {
        return meter;
    }

    RunStore store() {
        return store;
    }

    /** Describes an engine. */
    public static final class Builder {
        private final KeyOrder order;
        private final Settings settings;
        private int partitions = 1;
        private @Nullable Supplier<Fold> folds;
        private @Nullable Combiner combiner;
        private @Nullable Storage storage;
        private LongFunction<Memory> memory = NativeMemory::new;
        private int mappedBytes = 16 << 20;
        private Listener listener = new Listener() {};
        private ThreadFactory threadFactory = Builder::newDaemon;

        private Builder(KeyOrder order, Settings settings) {
            this.order = order;
            this.settings = settings;
        }

        private static Thread newDaemon(Runnable work) {
            Thread thread = new Thread(work, "ringsort-worker");
            thread.setDaemon(true);
            return thread;
        }

        public Builder partitions(int partitions) {
            this.partitions = checkPartitions(partitions);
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

        /** Puts runs in {@code storage}, which the engine closes, instead of the temporary directories. */
        public Builder storage(Storage storage) {
            this.storage = storage;
            return this;
        }

        /** Allocates each ring with {@code memory}, which is given the size in bytes. */
        public Builder memory(LongFunction<Memory> memory) {
            this.memory = memory;
            return this;
        }

        /** Sets how much of its files one merge may have mapped at once: at least 4 MiB, by default 16. */
        public Builder mappedBytes(int mappedBytes) {
            this.mappedBytes = mappedBytes;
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
            Engine engine = open();
            try {
                return new SortBuffer(engine, settings.threads(), engine::close);
            } catch (RuntimeException | Error e) {
                engine.close();
                throw e;
            }
        }
    }
}

package io.ringsort.buffer.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs that one pass can merge. That pass streams to whoever opens some of their partitions, from any thread. */
public final class MergedRuns implements AutoCloseable {
    private final Engine engine;
    private final Lifecycle lifecycle;
    private final Crew crew;
    private final MergePasses passes;
    private final List<Run> runs;
    private final Set<Guarded> openSources = ConcurrentHashMap.newKeySet();

    /** Memory for the first reader of several partitions to run ahead in. */
    private final AtomicReference<@Nullable Spool> spare = new AtomicReference<>();

    /** Shares a buffer's lifecycle, since the last run may lie in its ring. */
    MergedRuns(Engine engine, Lifecycle lifecycle, Crew crew, List<Run> runs, @Nullable Spool spare) {
        this.spare.set(spare);
        this.engine = engine;
        this.lifecycle = lifecycle;
        this.crew = crew;
        this.runs = runs;
        passes = new MergePasses(engine, crew);
    }

    private MergedRuns(Engine engine, List<Run> runs, int threads) {
        this.engine = engine;
        this.runs = runs;
        lifecycle = new Lifecycle(this::closeSources);
        crew = new Crew(lifecycle, engine, threads);
        passes = new MergePasses(engine, crew);
    }

    static MergedRuns standAlone(Engine engine, List<Run> runs, int threads) {
        MergedRuns merged = new MergedRuns(engine, new ArrayList<>(runs), threads);
        try {
            merged.lifecycle.run(merged::narrow);
            return merged;
        } catch (RuntimeException | Error e) {
            merged.close();
            throw e;
        }
    }

    void narrow() {
        passes.narrow(runs);
    }

    /** Returns about how many bytes the records take. */
    public long bytes() {
        return runs.stream().mapToLong(Run::bytes).sum();
    }

    /** Throws if the sort has failed or is closed. It is cheap enough to call for each record. */
    public void checkOpen() {
        lifecycle.checkOpen();
    }

    /**
     * Returns the records of partitions {@code [from, to)}. The source closes itself at its end.
     *
     * @param readAhead whether another thread may merge while the caller reads; false if every core has a reader
     */
    public BlockSource open(int from, int to, boolean readAhead) {
        return lifecycle.call(() -> {
            Guarded source = new Guarded(unguarded(from, Math.min(to, engine.partitions()), readAhead, null));
            openSources.add(source);
            return source;
        });
    }

    /** Pushes every record to {@code sink}, through {@code combiner} if there is one, inside a call of the buffer's. */
    void drainTo(BlockSink sink, @Nullable Combiner combiner) {
        Meter meter = engine.meter();
        BlockSink counted = block -> {
            meter.output(block);
            sink.accept(block);
        };
        try (BlockSource source = unguarded(0, engine.partitions(), true, combiner)) {
            meter.during(Phase.MERGE, () -> {
                if (combiner == null) {
                    source.drainTo(counted);
                } else {
                    Combining.run(combiner, source, null, counted, meter);
                }
            });
        }
    }

    private BlockSource unguarded(int from, int to, boolean readAhead, @Nullable Combiner combiner) {
        Spool spool = readAhead && to - from > 1 ? spare.getAndSet(null) : null;
        if (spool != null && passes.canShare(runs, to - from, spool)) {
            return passes.share(runs, from, to, spool);
        }
        BlockSource source = SortKeyLayer.unwrap(passes.merge(runs, from, to), engine);
        return readAhead ? passes.readAhead(source, runs, combiner, Phase.MERGE) : source;
    }

    void closeSources() {
        List.copyOf(openSources).forEach(Guarded::end);
    }

    /** Stops the readers, and closes the buffer if these runs are still its own. The engine deletes the files. */
    @Override
    public void close() {
        lifecycle.close();
        if (!lifecycle.isInside()) {
            crew.joinWorkers();
        }
    }

    /** Passes through the gate for each block. Synchronized, so that a close cannot be followed by a new mapping. */
    private final class Guarded implements BlockSource {
        private final BlockSource source;
        private boolean ended;

        Guarded(BlockSource source) {
            this.source = source;
        }

        @Override
        public boolean fill(Block block) {
            return lifecycle.call(() -> fillInside(block));
        }

        private synchronized boolean fillInside(Block block) {
            if (ended) {
                return false;
            }
            Meter meter = engine.meter();
            Phase before = meter.enter(Phase.MERGE);
            try {
                if (source.fill(block)) {
                    meter.output(block);
                    return true;
                }
                end();
                return false;
            } finally {
                meter.enter(before);
            }
        }

        @Override
        public void close() {
            lifecycle.refuseCallback();
            end();
        }

        synchronized void end() {
            ended = true;
            source.close();
            openSources.remove(this);
        }
    }
}

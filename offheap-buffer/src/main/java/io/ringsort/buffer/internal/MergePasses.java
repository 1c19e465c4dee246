package io.ringsort.buffer.internal;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Decides which runs to merge, and merges them. Only neighbours are merged, which keeps equal keys in order. */
final class MergePasses {
    /** The heap for the blocks of one merge's lanes. The two largest are free: fewer cannot be merged. */
    private static final long LANE_HEAP_BYTES = 4 << 20;

    private static final int MAX_WINDOW_BYTES = 1 << 20;

    /** Less is read before another thread has woken. */
    private static final long MIN_READ_AHEAD_BYTES = 1 << 20;

    /** Few enough that opening them costs little, and enough that the last one, merged alone, is short. */
    private static final int SHARED_RANGES = 32;

    private final Engine engine;
    private final Crew crew;

    /** What finished merges and writes leave to the next. */
    private final Queue<Block> spareBlocks = new ArrayBlockingQueue<>(64);

    MergePasses(Engine engine, Crew crew) {
        this.engine = engine;
        this.crew = crew;
    }

    /**
     * Merges {@code runs}, in place, until one pass can read them all. The first merge takes only as many as leaves full
     * merges after it, so that the fewest bytes are rewritten.
     */
    void narrow(List<Run> runs) {
        Meter meter = engine.meter();
        if (runs.size() > fanIn(runs)) {
            meter.multiPassRuns.raiseTo(runs.size());
            meter.affordableFanIn.raiseTo(affordableFanIn(runs));
        }
        for (int fanIn; runs.size() > (fanIn = fanIn(runs)); ) {
            mergeSmallest(runs, (runs.size() - 2) % (fanIn - 1) + 2);
        }
        meter.mergePasses.raiseTo(passes(runs) + (runs.size() > 1 ? 1 : 0));
    }

    void mergeSmallest(List<Run> runs) {
        mergeSmallest(runs, Math.min(fanIn(runs), runs.size()));
    }

    private void mergeSmallest(List<Run> runs, int count) {
        int best = 0;
        long bestBytes = Long.MAX_VALUE;
        long bytes = 0;
        for (int i = 0; i < runs.size(); i++) {
            bytes += runs.get(i).bytes() - (i >= count ? runs.get(i - count).bytes() : 0);
            if (i >= count - 1 && bytes < bestBytes) {
                best = i - count + 1;
                bestBytes = bytes;
            }
        }
        mergeIntoOne(runs.subList(best, best + count), null);
    }

    /** Replaces all of {@code runs}, which one pass can read, with their merge. */
    void mergeIntoOne(List<Run> runs, @Nullable Combiner combiner) {
        engine.meter().during(Phase.MERGE, () -> {
            BlockSource merged = merge(runs, 0, engine.partitions());
            SpillFile file = write(readAhead(merged, runs, combiner, Phase.MERGE), bytes(runs), combiner);
            Run result = new DiskRun(engine.store(), passes(runs) + 1, file);
            runs.forEach(Run::delete);
            runs.clear();
            runs.add(result);
        });
    }

    /** Writes {@code source} to a file, through {@code combiner} if there is one, and closes it. */
    @Nullable
    SpillFile write(BlockSource source, long expectedBytes, @Nullable Combiner combiner) {
        try (source) {
            return SpillWriter.write(engine.store(), expectedBytes, writer -> {
                if (combiner == null) {
                    Block block = Objects.requireNonNullElseGet(spareBlocks.poll(), Block::new);
                    while (source.fill(block)) {
                        writer.accept(block);
                    }
                    block.reset(0);
                    spareBlocks.offer(block);
                } else {
                    BlockSource plain = SortKeyLayer.unwrap(source, engine);
                    Combining.run(combiner, plain, SortKeyLayer.of(engine), writer, engine.meter());
                }
            });
        }
    }

    /** Returns the merged and folded records of partitions {@code [from, to)}. Nothing is mapped until it is read. */
    BlockSource merge(List<Run> runs, int from, int to) {
        return merge(runs, from, to, engine.mappedBytes());
    }

    private BlockSource merge(List<Run> runs, int from, int to, int mappedBytes) {
        if (runs.isEmpty()) {
            return block -> false;
        }
        BlockCodec codec = engine.store().newCodec();
        int windowBytes = Math.min(MAX_WINDOW_BYTES, mappedBytes / runs.size());
        List<BlockSource> sources = new ArrayList<>();
        for (Run run : runs) {
            sources.add(run.open(from, to, codec, windowBytes));
        }
        BlockSource merged = sources.size() == 1 ? sources.get(0) : new Merger(sources, engine.order(), spareBlocks);
        return FoldingSource.over(checked(merged), engine);
    }

    /** Checks below the fold, which may read one group for a long time. */
    private BlockSource checked(BlockSource source) {
        return new BlockSource() {
            @Override
            public boolean fill(Block block) {
                crew.check();
                return source.fill(block);
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }

    /**
     * Moves the reading of {@code source} to another thread, where that pays and is safe.
     *
     * @param combiner what the reader will run, which may use the comparator too
     */
    BlockSource readAhead(BlockSource source, List<Run> runs, @Nullable Combiner combiner, Phase phase) {
        boolean pays = crew.threads() > 1 && bytes(runs) >= MIN_READ_AHEAD_BYTES;
        boolean fits = runs.stream().allMatch(run -> run.largestBlock() <= ReadAhead.BATCH_BYTES);
        boolean safe = combiner == null || !engine.comparesOnOneThread();
        return pays && fits && safe ? new ReadAhead(source, crew, phase, spareBlocks) : source;
    }

    /** Returns whether two merges fit in memory, and a range of partitions is likely to fit in the spool. */
    boolean canShare(List<Run> runs, int partitions, Spool spool) {
        long laneBytes = runs.stream().mapToLong(Run::largestBlock).sum();
        return crew.threads() > 1
                && !engine.comparesOnOneThread()
                && !engine.folds() // its results may be of any size
                && runs.size() > 1
                && laneBytes <= LANE_HEAP_BYTES / 2
                && runs.stream().allMatch(run -> run.largestBlock() <= Spool.MAX_BLOCK_BYTES - 2 * Block.TARGET_BYTES)
                && spool.capacity()
                        >= Math.max(4L * Spool.MAX_BLOCK_BYTES, bytes(runs) / Math.min(partitions, SHARED_RANGES) / 2);
    }

    /** Returns the records of partitions {@code [from, to)} as they were collected, merged by two threads. */
    BlockSource share(List<Run> runs, int from, int to, Spool spool) {
        int step = 1 + (to - from - 1) / SHARED_RANGES;
        Iterator<BlockSource> ranges = new Iterator<>() {
            private int next = from;

            @Override
            public boolean hasNext() {
                return next < to;
            }

            @Override
            public BlockSource next() {
                next += step;
                return SortKeyLayer.unwrap(
                        merge(runs, next - step, Math.min(next, to), engine.mappedBytes() / 2), engine);
            }
        };
        return new SharedMerge(ranges, spool, crew);
    }

    private int fanIn(List<Run> runs) {
        return Math.max(2, Math.min(engine.settings().sortFactor(), affordableFanIn(runs)));
    }

    /** Returns how many of the runs can be open at once, whichever they are. */
    private static int affordableFanIn(List<Run> runs) {
        int[] blocks = runs.stream().mapToInt(Run::largestBlock).sorted().toArray();
        int count = Math.min(2, blocks.length);
        for (long heap = 0; count < blocks.length; count++) {
            heap += Math.max(blocks[blocks.length - 1 - count], 4 << 10);
            if (heap > LANE_HEAP_BYTES) {
                break;
            }
        }
        return count;
    }

    private static long bytes(List<Run> runs) {
        return runs.stream().mapToLong(Run::bytes).sum();
    }

    private static int passes(List<Run> runs) {
        return runs.stream().mapToInt(Run::passes).max().orElse(0);
    }
}

package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns segments into runs on disk, and keeps those in the order they were collected. One thread at a time calls it. */
final class Spiller {
    /** A smaller part is not worth a file and a task of its own. */
    private static final long MIN_SLICE_BYTES = 2 << 20;

    /** Each file costs heap, so from here on runs are merged while collecting goes on. */
    private static final int MAX_FILES = 2048;

    private final Engine engine;
    private final Crew crew;
    private final MergePasses passes;
    private final List<Run> runs = new ArrayList<>();
    private long spills;
    private @Nullable Pool<RadixSort> workspace;

    Spiller(Engine engine, Crew crew) {
        this.engine = engine;
        this.crew = crew;
        passes = new MergePasses(engine, crew);
    }

    /** Returns the list itself, for the buffer to take over once nothing more is spilled. */
    List<Run> runs() {
        return runs;
    }

    long spills() {
        return spills;
    }

    /** Sorts the last segment, which stays in the ring, and leaves the heap to the merge. */
    SortedSegment sortLast(Segment segment) {
        SortedSegment sorted = sort(segment);
        workspace = null;
        return sorted;
    }

    private SortedSegment sort(Segment segment) {
        if (workspace == null) {
            workspace = SegmentSort.newWorkspace(engine, crew, segment.entries().memory());
        }
        return SegmentSort.sort(engine, crew, workspace, segment);
    }

    /** Sorts a segment, and writes slices of it in parallel. */
    void spill(Segment segment) {
        SortedSegment sorted = sort(segment);
        int[] bounds = sliceBounds(sorted);
        @Nullable SpillFile[] files = new SpillFile[bounds.length - 1];
        Crew.Tasks tasks = crew.newTasks();
        for (int i = files.length - 1; i > 0; i--) {
            int slice = i;
            tasks.fork(Phase.SPILL, () -> files[slice] = write(sorted, bounds[slice], bounds[slice + 1]));
        }
        engine.meter().during(Phase.SPILL, () -> files[0] = write(sorted, 0, bounds[1]));
        tasks.join();
        add(files);
    }

    /** Gives a record that is larger than the ring, and comes with its trailer, a run of its own. */
    void spillOversized(byte[] frame, int offset, int length) {
        int trailerBytes = RingRecord.trailerBytes(engine.partitions());
        int size = length - trailerBytes;
        int partition = RingRecord.partition(Bytes.getLong(frame, offset + size), trailerBytes);
        engine.meter()
                .during(
                        Phase.SPILL,
                        () -> add(SpillWriter.write(
                                engine.store(), size, writer -> writer.write(partition, 1, frame, offset, size))));
    }

    /** Cuts twice as many slices as there are threads, so that one that joins late still finds work. */
    private int[] sliceBounds(SortedSegment sorted) {
        Combiner combiner = engine.combiner();
        boolean serial =
                crew.threads() == 1 || engine.comparesOnOneThread() || (combiner != null && combiner.oneThread());
        int slices = serial ? 1 : (int) Math.max(1, Math.min(2L * crew.threads(), sorted.bytes() / MIN_SLICE_BYTES));
        Entries entries = sorted.entries();
        int[] bounds = new int[slices + 1];
        for (int i = 1; i <= slices; i++) {
            int even = (int) ((long) entries.count() * i / slices);
            // A combiner must see a partition whole. A fold need not, since the merge folds again.
            bounds[i] = combiner == null || even == 0 ? even : entries.endOfPartition(even - 1, entries.count());
        }
        return bounds;
    }

    private @Nullable SpillFile write(SortedSegment sorted, int from, int to) {
        long expectedBytes =
                (long) ((double) sorted.bytes() * (to - from) / sorted.entries().count());
        BlockSource records = FoldingSource.over(sorted.slice(from, to), engine);
        Combiner combiner = engine.combiner();
        if (combiner != null && combiner.oneThread()) { // a collector that waits can still gather the records
            records = passes.readAhead(records, List.of(sorted), combiner, Phase.SPILL);
        }
        return passes.write(records, expectedBytes, combiner);
    }

    private void add(@Nullable SpillFile... files) {
        spills++;
        engine.meter().spills.add(1);
        Run run = new DiskRun(engine.store(), 0, files);
        if (run.files() > 0) {
            runs.add(run);
        }
        if (runs.stream().mapToInt(Run::files).sum() > MAX_FILES) {
            passes.mergeSmallest(runs);
        }
    }
}

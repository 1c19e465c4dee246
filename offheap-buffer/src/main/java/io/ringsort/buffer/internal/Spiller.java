package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.collect.Spills;
import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.merge.MergePasses;
import io.ringsort.buffer.internal.merge.Merges;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.sort.SegmentSort;
import io.ringsort.buffer.internal.sort.SortedSegment;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.spill.DiskRun;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.spill.RunStore;
import io.ringsort.buffer.internal.spill.SpillFile;
import io.ringsort.buffer.internal.spill.SpillWriter;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns segments into runs on disk, and keeps those in the order they were collected. */
final class Spiller implements Spills {
    /** Each file costs heap, so from here on runs are merged while collecting goes on. */
    private static final int MAX_FILES = 4096;

    /** A merge deletes each file as it passes it, so with four to a run the output can take the spills' place a quarter at a time. */
    private static final int MIN_PARTS = 4;

    /** Enough that threads which run out of one spill's work find the next one's. */
    private static final int MAX_AT_ONCE = 3;

    private final SegmentSort sort;
    private final Merges merges;
    private final MergePasses passes;
    private final Reduction reduction;
    private final RunStore store;
    private final Ledger ledger;
    private final Trailer trailer;
    private final WorkerPool workers;

    // Guarded by this.
    private final List<Run> runs = new ArrayList<>();
    private long spills;
    private int files;
    private boolean compacting;

    Spiller(
            SegmentSort sort,
            Merges merges,
            MergePasses passes,
            RunStore store,
            SortSpec spec,
            Ledger ledger,
            WorkerPool workers) {
        this.sort = sort;
        this.merges = merges;
        this.passes = passes;
        this.store = store;
        this.workers = workers;
        reduction = spec.reduction();
        this.ledger = ledger;
        trailer = spec.trailer();
    }

    synchronized List<Run> runs() {
        return new ArrayList<>(runs);
    }

    synchronized long spills() {
        return spills;
    }

    @Override
    public CallbackLock callbackLock() {
        return merges.lock(reduction.combiner() != null);
    }

    /** Writing calls users' code only to combine, or to find the keys that are folded. */
    private CallbackLock writersLock() {
        return reduction.combiner() != null || reduction.folds() ? callbackLock() : workers.callbackLock(false);
    }

    @Override
    public int maxAtOnce() {
        return callbackLock().isExclusive() ? 1 : Math.min(workers.threads(), MAX_AT_ONCE);
    }

    /** Writes parts of it side by side. */
    @Override
    public Run spill(Segment segment) {
        SortedSegment sorted = sort.sort(segment);
        CallbackLock lock = writersLock();
        List<Integer> bounds = partBounds(
                sorted, lock.isExclusive() || workers.threads() == 1 ? 1 : Math.max(MIN_PARTS, workers.threads()));
        @Nullable SpillFile[] parts = new SpillFile[bounds.size() - 1];
        lock.run(() -> workers.forEach(
                Phase.SPILL, parts.length, i -> parts[i] = write(sorted, bounds.get(i), bounds.get(i + 1))));
        compact();
        return new DiskRun(store, 0, parts);
    }

    private List<Integer> partBounds(SortedSegment segment, int most) {
        Entries entries = segment.entries();
        List<Integer> bounds = new ArrayList<>(List.of(0));
        for (int from = 0, parts = Merges.parts(segment.bytes(), most); from < entries.count(); parts--) {
            from += Math.max(1, (entries.count() - from) / parts);
            if (reduction.combiner() != null) { // it must see a partition whole; a fold is folded again by the merge
                from = entries.endOfPartition(from - 1, entries.count());
            }
            bounds.add(from);
        }
        return bounds;
    }

    private @Nullable SpillFile write(SortedSegment sorted, int from, int to) {
        long bytes = (long) ((double) sorted.bytes() * (to - from) / (double) sorted.records());
        BlockSource records = sorted.slice(from, to);
        boolean combines = reduction.combiner() != null;
        if (combines && to - from == sorted.records()) {
            records = merges.readAhead(records, bytes); // another thread can still gather them
        }
        return merges.write(reduction.fold(records, ledger), bytes, sorted.bytes(), combines, ledger);
    }

    /** Writes records that are in order and folded already. */
    Run write(BlockSource records, long bytes) {
        SpillFile file = merges.write(records, bytes, bytes, false, ledger);
        compact();
        return new DiskRun(store, 0, file);
    }

    @Override
    public Run spillOversized(byte[] frame, int offset, int length) {
        int size = length - trailer.bytes();
        int partition = trailer.partition(Bytes.getLong(frame, offset + size));
        Phase before = store.meter().enter(Phase.SPILL);
        SpillFile file =
                SpillWriter.write(store, size, size, writer -> writer.write(partition, 1, frame, offset, size));
        store.meter().enter(before);
        compact();
        return new DiskRun(store, 0, file);
    }

    @Override
    public synchronized void add(Run run) {
        spills++;
        store.meter().spills.add(1);
        ledger.handOn(run.records());
        if (run.files() > 0) {
            runs.add(run);
            files += run.files();
        }
    }

    /** Merges earlier runs if they have too many files. Other spills may add runs meanwhile, but only at the end. */
    private void compact() {
        List<Run> earlier;
        synchronized (this) {
            if (files <= MAX_FILES || compacting || runs.size() < 2) {
                return;
            }
            compacting = true;
            earlier = runs();
        }
        int replaced = earlier.size();
        passes.mergeSmallest(earlier);
        synchronized (this) {
            runs.subList(0, replaced).clear();
            runs.addAll(0, earlier);
            files = runs.stream().mapToInt(Run::files).sum();
            compacting = false;
        }
    }
}

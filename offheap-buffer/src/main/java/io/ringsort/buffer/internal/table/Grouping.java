package io.ringsort.buffer.internal.table;

import io.ringsort.buffer.internal.combine.Reduction;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Phase;
import io.ringsort.buffer.internal.task.WorkerPool;
import java.util.ArrayList;
import java.util.List;

/**
 * Packs the records of a sealed segment by key, where they lie, so that fewer are sorted, spilled and merged. It is for sorts
 * with no fold. Each thread takes a slice, and has its table in the space that the entries will take afterwards. So it needs
 * no memory, moves no spill, and leaves the collecting thread alone.
 */
public final class Grouping {
    /** With fewer records, sorting is over before the table's code has been compiled. */
    private static final int MIN_SLICE_RECORDS = 1 << 16;

    private final Reduction reduction;
    private final Trailer trailer;
    private final Ledger ledger;
    private final WorkerPool workers;

    public Grouping(Reduction reduction, Trailer trailer, Ledger ledger, WorkerPool workers) {
        this.reduction = reduction;
        this.trailer = trailer;
        this.ledger = ledger;
        this.workers = workers;
    }

    /** Returns a segment in the same place that stands for the same records, with each key's in the same order. */
    public Segment pack(Segment segment) {
        int count = segment.entries().count();
        int threads = Math.min(workers.threads(), count / MIN_SLICE_RECORDS);
        if (threads == 0
                || reduction.folds()
                || !reduction.keysAreTheirBytes()
                || KeySample.distinct(segment, trailer) > SlicePacker.keysFor(count / threads)) {
            return segment;
        }
        reduction.expectPacked();
        List<SlicePacker> slices = cut(segment, threads);
        workers.forEach(Phase.SORT, slices.size(), i -> slices.get(i).run(workers));
        return join(segment, slices);
    }

    /** A slice's bytes are in one piece, so one ends where the ring wraps. */
    private List<SlicePacker> cut(Segment segment, int threads) {
        List<Segment.Stretch> stretches = segment.stretches();
        List<SlicePacker> slices = new ArrayList<>();
        for (int from = 0, to = 1; from < stretches.size(); to++) {
            if (to == stretches.size()
                    || stretches.get(to).offset() < stretches.get(to - 1).offset()
                    || stretches.get(to).first() - stretches.get(from).first()
                            >= segment.entries().count() / threads) {
                slices.add(new SlicePacker(segment, from, to, trailer, ledger));
                from = to;
            }
        }
        return slices;
    }

    private static Segment join(Segment segment, List<SlicePacker> slices) {
        List<Segment.Stretch> stretches = new ArrayList<>();
        int records = 0;
        long bytes = segment.bytes();
        for (SlicePacker slice : slices) {
            for (Segment.Stretch stretch : slice.stretches()) {
                stretches.add(new Segment.Stretch(stretch.offset(), records + stretch.first()));
            }
            records += slice.records();
            bytes -= slice.savedBytes();
        }
        return new Segment(segment.entries().first(records), stretches, bytes);
    }
}

package io.ringsort.buffer.internal;

import io.ringsort.buffer.internal.collect.Cutoff;
import io.ringsort.buffer.internal.collect.Spills;
import io.ringsort.buffer.internal.merge.ExternalRun;
import io.ringsort.buffer.internal.merge.Spool;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.FirstRecords;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.sort.SegmentSort;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.task.CallbackLock;
import io.ringsort.buffer.internal.tournament.Merger;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Takes the spills of a sort that wants only its first n records. It merges each segment with the records that it has
 * kept, and keeps the first n of those, in the part of {@code sortmb} that the ring leaves. Only if they outgrow that do
 * they become a run on disk, and it starts again.
 */
final class TopN implements Spills {
    /** The ring gets one of so many parts of {@code sortmb}. */
    static final int RING_PARTS = 4;

    /** Fewer records are not worth a sort. */
    static final int MIN_SEGMENT_RECORDS = 512;

    private final SortSpec spec;
    private final Cutoff cutoff;
    private final Ring ring;
    private final SegmentSort sort;
    private final Spiller spiller;
    private final Ledger ledger;
    private final Spool spool;
    private final BlockPool blocks = new BlockPool();
    private Spool.Queue kept;

    TopN(SortSpec spec, Ring ring, SegmentSort sort, Spiller spiller, Ledger ledger, Spool spool) {
        this.spec = spec;
        cutoff = new Cutoff(spec.order(), spec.objectOrder(), spec.reduction().foldsValues());
        this.ring = ring;
        this.sort = sort;
        this.spiller = spiller;
        this.ledger = ledger;
        this.spool = spool;
        kept = spool.new Queue();
    }

    Cutoff cutoff() {
        return cutoff;
    }

    @Override
    public CallbackLock callbackLock() {
        return spiller.callbackLock();
    }

    @Override
    public int maxAtOnce() {
        return 1;
    }

    @Override
    public @Nullable Run spill(Segment segment) {
        absorb(sort.sort(segment).slice(0, segment.entries().count()), segment.bytes());
        return null;
    }

    @Override
    public @Nullable Run spillOversized(byte[] frame, int offset, int length) {
        Block alone = new Block();
        alone.bytes().write(frame, offset, length);
        alone.addRecords(1);
        absorb(once(alone), length);
        return null;
    }

    @Override
    public void add(Run run) {
        spiller.add(run);
    }

    /** Each segment rewrites all that is kept, so one that is smaller than that would make the work quadratic. */
    private void absorb(BlockSource sorted, long bytes) {
        callbackLock().run(() -> mergeWithKept(sorted, bytes));
        ring.setMinSegmentBytes(kept.bytes());
    }

    private void mergeWithKept(BlockSource sorted, long bytes) {
        long mostBytes = kept.bytes() + bytes;
        BlockSource merged = new Merger(List.of(kept, sorted), SortKeyLayer.stored(spec.order()), blocks);
        FirstRecords first = new FirstRecords(spec.reduction().fold(merged, ledger), spec.limit());
        Spool.Queue next = spool.new Queue();
        Block block = blocks.take();
        while (first.fill(block)) {
            if (!next.offer(block)) {
                add(spiller.write(inTurn(next, once(block), first), mostBytes));
                next = spool.new Queue();
            }
        }
        kept = next;
        ledger.drop(first.dropRest(block));
        blocks.give(block);
        byte[] nth = first.last();
        if (nth != null) {
            cutoff.set(nth);
        }
    }

    private static BlockSource once(Block only) {
        boolean[] given = {false};
        return block -> {
            if (given[0]) {
                return false;
            }
            block.takeFrom(only);
            given[0] = true;
            return true;
        };
    }

    private static BlockSource inTurn(BlockSource first, BlockSource second, BlockSource third) {
        return block -> first.fill(block) || second.fill(block) || third.fill(block);
    }

    /** Returns the runs so far, oldest first. Beside runs on disk the kept records go there too, so the merge can be cut. */
    List<Run> finish() {
        if (kept.records() > 0 && spiller.spills() > 0) {
            add(spiller.write(kept, kept.bytes()));
            kept = spool.new Queue();
        }
        List<Run> runs = spiller.runs();
        if (kept.records() > 0) {
            ledger.handOn(kept.records());
            runs.add(new ExternalRun(() -> kept, kept.bytes()));
        }
        return runs;
    }
}

package io.ringsort.buffer.internal.tournament;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.PartitionBlocks;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Merges sorted sources, partition by partition, with a tree of losers. Equal keys come from the earlier source first.
 *
 * <p>Each source is a {@link Lane}, and lane {@code i} is the leaf {@code lanes + i} of a binary tree whose root is node
 * 1. Each inner node holds the lane that lost there, beside its code.
 */
public final class Merger implements BlockSource {
    private final Lane[] lanes;
    private final int[] losers;
    private final long[] loserCodes;
    private final BlockPool pool;
    private boolean ended;
    private int winner;
    private long winnerCode;

    /** Takes over {@code sources}, of which there is at least one. At its end it gives its blocks back to the pool. */
    public Merger(List<? extends BlockSource> sources, KeyOrder stored, BlockPool pool) {
        this.pool = pool;
        lanes = new Lane[sources.size()];
        IntFunction<PartitionBlocks> blocks = i -> new PartitionBlocks(sources.get(i), pool.take());
        if (stored instanceof WordOrder words) {
            Arrays.setAll(
                    lanes,
                    i -> words.hasOneWord()
                            ? new NumberLane(blocks.apply(i), words)
                            : new StringLane(blocks.apply(i), words));
        } else {
            KeySlots slots = stored.newSlots(lanes.length);
            Arrays.setAll(lanes, i -> new ComparingLane(blocks.apply(i), slots, i));
        }
        losers = new int[lanes.length];
        loserCodes = new long[lanes.length];
    }

    @Override
    public boolean fill(Block block) {
        ByteSink out = block.bytes();
        if (!lanes[winner].hasSpan() && !enterNextPartition(out)) {
            return false;
        }
        Lane lane = lanes[winner];
        block.reset(lane.blocks.partition());
        int records = 0;
        do {
            records += lane.copyTo(out);
            replay((lanes.length + winner) >>> 1, 0, lane.advance(out));
            lane = lanes[winner];
        } while (lane.hasSpan() && out.length() < Block.TARGET_BYTES);
        block.addRecords(records);
        return true;
    }

    private boolean enterNextPartition(ByteSink out) {
        int partition = RecordScanner.END;
        for (Lane lane : lanes) {
            partition = Math.min(partition, lane.blocks.nextPartition());
        }
        if (partition == RecordScanner.END) {
            for (int i = 0; i < lanes.length && !ended; i++) {
                pool.give(lanes[i].blocks.block());
            }
            ended = true;
            return false;
        }
        for (Lane lane : lanes) {
            lane.enter(partition);
        }
        build(1, out);
        return true;
    }

    /** Plays every match under {@code node}, and leaves its winner in the fields. */
    private void build(int node, ByteSink out) {
        if (node >= lanes.length) {
            winner = node - lanes.length;
            winnerCode = lanes[winner].advance(out);
            return;
        }
        build(2 * node, out);
        losers[node] = winner;
        loserCodes[node] = winnerCode;
        build(2 * node + 1, out);
        replay(node, node >>> 1, winnerCode);
    }

    /** Plays the winner's lane up the tree until {@code stop}. Masks replace branches, which would be coin tosses. */
    private void replay(int start, int stop, long startCode) {
        int lane = winner;
        long code = startCode;
        for (int node = start; node > stop; node >>>= 1) {
            int rival = losers[node];
            long rivalCode = loserCodes[node];
            if (rivalCode == code) {
                lane = playTie(node, lane, code);
                continue;
            }
            long rivalWins = lessThan(rivalCode, code);
            int laneSwap = (rival ^ lane) & (int) rivalWins;
            long codeSwap = (rivalCode ^ code) & rivalWins;
            losers[node] = rival ^ laneSwap;
            loserCodes[node] = rivalCode ^ codeSwap;
            lane ^= laneSwap;
            code ^= codeSwap;
        }
        winner = lane;
        winnerCode = code;
    }

    /** Returns all ones if {@code left < right}, else 0: the sign of the difference, corrected for overflow. */
    private static long lessThan(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >> 63;
    }

    /** Leaves the loser in the node, and returns the winner. */
    private int playTie(int node, int lane, long code) {
        int earlier = Math.min(lane, losers[node]);
        int later = Math.max(lane, losers[node]);
        boolean earlierWins;
        if (code == Lane.DRAINED) { // only a number can have this code too, and two that do are equal
            earlierWins = lanes[earlier].hasSpan();
        } else {
            earlierWins = lanes[earlier].compare(lanes[later], code) <= 0;
            loserCodes[node] = lanes[earlier].loserCode(code);
        }
        losers[node] = earlierWins ? later : earlier;
        return earlierWins ? earlier : later;
    }

    @Override
    public void close() {
        for (Lane lane : lanes) {
            lane.blocks.close();
        }
    }
}

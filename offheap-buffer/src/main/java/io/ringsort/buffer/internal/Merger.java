package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.WordOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted sources, partition by partition, with a tree of losers. Equal keys come from the earlier source first.
 *
 * <p>Each source is a <i>lane</i>, and lane {@code i} is the leaf {@code lanes + i} of a binary tree whose root is node
 * 1. Each inner node holds the lane that lost there, beside its key's first word, so most matches read no key. An opaque
 * order has no words: all its matches are ties.
 */
public final class Merger implements BlockSource {
    /** The word of a lane that has no more records in this partition. A key may have it too, and wins the tie. */
    private static final long DRAINED = Long.MAX_VALUE;

    private final RecordReader[] lanes;
    private final @Nullable WordOrder wordOrder;
    private final @Nullable KeySlots slots;
    private final int[] losers;
    private final long[] loserWords;
    private int winner;
    private long winnerWord;

    /** Takes over {@code sources}, of which there is at least one. */
    public Merger(List<? extends BlockSource> sources, KeyOrder order) {
        lanes = sources.stream().map(RecordReader::new).toArray(RecordReader[]::new);
        wordOrder = order instanceof WordOrder words ? words : null;
        slots = wordOrder == null ? order.newSlots(lanes.length) : null;
        losers = new int[lanes.length];
        loserWords = new long[lanes.length];
    }

    @Override
    public boolean fill(Block block) {
        if (!lanes[winner].hasRecord() && !enterNextPartition()) {
            return false;
        }
        block.reset(lanes[winner].partition());
        ByteSink out = block.bytes();
        int records = 0;
        do {
            lanes[winner].copyTo(out);
            records++;
            long word = advance(winner);
            // A lane whose next key is the same again still wins every match.
            if (word != winnerWord || word == DRAINED || wordOrder == null || !wordOrder.isLast(word)) {
                replay(word);
            }
        } while (lanes[winner].hasRecord() && out.length() < Block.TARGET_BYTES);
        block.addRecords(records);
        return true;
    }

    private boolean enterNextPartition() {
        int partition = RecordReader.END;
        for (RecordReader lane : lanes) {
            partition = Math.min(partition, lane.nextPartition());
        }
        if (partition == RecordReader.END) {
            return false;
        }
        for (RecordReader lane : lanes) {
            lane.enter(partition);
        }
        build(1);
        return true;
    }

    /** Plays every match under {@code node}, and leaves its winner in the fields. */
    private void build(int node) {
        if (node >= lanes.length) {
            winner = node - lanes.length;
            winnerWord = advance(winner);
            return;
        }
        build(2 * node);
        int left = winner;
        long leftWord = winnerWord;
        build(2 * node + 1);
        boolean leftWins = leftWord == winnerWord ? winsTie(left, winner, leftWord) : leftWord < winnerWord;
        losers[node] = leftWins ? winner : left;
        loserWords[node] = leftWins ? winnerWord : leftWord;
        if (leftWins) {
            winner = left;
            winnerWord = leftWord;
        }
    }

    /** Moves a lane to its next record, and returns a word for it that signed comparisons order. */
    private long advance(int index) {
        RecordReader lane = lanes[index];
        if (!lane.next()) {
            return DRAINED;
        }
        if (wordOrder != null) {
            return wordOrder.firstWord(lane.array(), lane.keyOffset(), lane.keyLength()) ^ Long.MIN_VALUE;
        }
        if (slots != null) {
            slots.load(index, lane.array(), lane.keyOffset(), lane.keyLength());
        }
        return 0;
    }

    /** Plays the last winner's next record up the tree. Masks replace branches, whose outcomes are coin tosses. */
    private void replay(long nextWord) {
        int lane = winner;
        long word = nextWord;
        for (int node = (lanes.length + lane) >>> 1; node > 0; node >>>= 1) {
            int rival = losers[node];
            long rivalWord = loserWords[node];
            long rivalWins = rivalWord == word ? (winsTie(rival, lane, word) ? -1 : 0) : lessThan(rivalWord, word);
            int laneSwap = (rival ^ lane) & (int) rivalWins;
            long wordSwap = (rivalWord ^ word) & rivalWins;
            losers[node] = rival ^ laneSwap;
            loserWords[node] = rivalWord ^ wordSwap;
            lane ^= laneSwap;
            word ^= wordSwap;
        }
        winner = lane;
        winnerWord = word;
    }

    /** Returns all ones if {@code left < right}, else 0: the sign of the difference, corrected for overflow. */
    private static long lessThan(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >> 63;
    }

    private boolean winsTie(int first, int second, long word) {
        RecordReader left = lanes[first];
        RecordReader right = lanes[second];
        if (word == DRAINED && !(left.hasRecord() && right.hasRecord())) {
            return left.hasRecord();
        }
        int order = 0;
        if (slots != null) {
            order = slots.compare(first, second);
        } else if (wordOrder != null && !wordOrder.isLast(word)) {
            order = wordOrder.compareTails(
                    left.array(),
                    left.keyOffset(),
                    left.keyLength(),
                    right.array(),
                    right.keyOffset(),
                    right.keyLength());
        }
        return order < (first < second ? 1 : 0);
    }

    @Override
    public void close() {
        for (RecordReader lane : lanes) {
            lane.close();
        }
    }
}

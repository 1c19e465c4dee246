package io.ringsort.buffer.internal.tournament;

import io.ringsort.buffer.internal.guess.Words;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.OpaqueOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted sources by an order that can only compare two keys. Equal keys come from the earlier source first.
 *
 * <p>It works in <i>stretches</i>, which end when the output's block is full or a lane's is empty. With a guess at the
 * order, the matches of a stretch are played by the guess, and the comparator is then asked whether each record that
 * follows one of another lane belongs after it, and whether the last comes before all that the lanes still hold. If so, it
 * would have merged just the same. If not, nothing has left the merger yet: the lanes go back, and the comparator plays.
 *
 * <p>Lane {@code i} is the leaf {@code lanes + i} of a binary tree whose root is node 1, and each node holds its winner.
 */
final class OpaqueMerger implements BlockSource {
    private static final int MAX_SPANS = 512;

    /** A guess that keeps failing is tried again after twice as many stretches each time, up to this many. */
    private static final int MAX_PAUSE = 1 << 10;

    private static final long EMPTY = Long.MAX_VALUE;

    /** Who decided the matches that the tree holds. */
    private enum Judge {
        NOBODY,
        GUESS,
        COMPARATOR
    }

    private final OpaqueLane[] lanes;
    private final int[] winners;

    /** The lane with the smaller word wins. A tie goes to {@link #compareHeads}, so without a guess all words are 0. */
    private final long[] words;

    /** One for each lane, and two for checking. */
    private final KeySlots slots;

    private final OpaqueOrder.@Nullable Guess guess;
    private final Sources sources;
    private final ByteSink base = new ByteSink();

    /** The lane of each span of a guessed stretch, and where in the output the span starts. */
    private final int[] spanLanes;

    private final int[] spanStarts;
    private int spans;

    private Judge playedBy = Judge.NOBODY;

    private int pause;
    private int nextPause = 1;
    private int openLanes;

    OpaqueMerger(Sources sources, OpaqueOrder order) {
        this.sources = sources;
        guess = order.guess();
        slots = order.newSlots(sources.count() + 2);
        lanes = new OpaqueLane[sources.count()];
        Arrays.setAll(lanes, i -> new OpaqueLane(sources.get(i), slots, i));
        words = new long[lanes.length];
        winners = new int[2 * lanes.length];
        Arrays.setAll(winners, node -> node % lanes.length);
        spanLanes = new int[guess == null ? 0 : MAX_SPANS];
        spanStarts = new int[spanLanes.length];
    }

    @Override
    public boolean fill(Block block) {
        if (openLanes == 0 && !enterNextPartition()) {
            return false;
        }
        block.reset(lanes[0].blocks.partition());
        while (openLanes > 0 && !block.isFull()) {
            if (guess == null || openLanes == 1 || pause > 0) {
                pause = Math.max(0, pause - 1);
                mergeByComparator(block);
            } else if (mergeByGuess(guess, block)) {
                nextPause = 1;
            } else {
                pause = nextPause;
                nextPause = Math.min(MAX_PAUSE, 2 * nextPause);
            }
        }
        return true;
    }

    private boolean enterNextPartition() {
        int partition = sources.nextPartition();
        if (partition == RecordScanner.END) {
            return false;
        }
        openLanes = lanes.length;
        for (OpaqueLane lane : lanes) {
            lane.blocks.enter(partition);
            refill(lane);
        }
        playedBy = Judge.NOBODY;
        return true;
    }

    private void refill(OpaqueLane lane) {
        lane.nextBlock();
        openLanes -= lane.isEmpty() ? 1 : 0;
    }

    private void mergeByComparator(Block block) {
        if (playedBy != Judge.COMPARATOR) {
            Arrays.setAll(words, lane -> lanes[lane].isEmpty() ? EMPTY : 0);
            playedBy = Judge.COMPARATOR;
            playAll();
        }
        for (boolean stretchEnds = false; !stretchEnds; ) {
            int winner = winners[1];
            OpaqueLane lane = lanes[winner];
            block.addRecords(lane.takeSpan(block.bytes()));
            stretchEnds = lane.isEmpty() || block.isFull();
            if (lane.isEmpty()) {
                refill(lane);
                words[winner] = lane.isEmpty() ? EMPTY : 0;
            }
            replay(winner);
        }
    }

    /** Returns false if the guess was wrong, or the stretch too short to repay a look at every lane. */
    private boolean mergeByGuess(OpaqueOrder.Guess by, Block block) {
        ByteSink out = block.bytes();
        int start = out.length();
        startStretch(by);
        int records = 0;
        OpaqueLane lane;
        while (true) {
            int winner = winners[1];
            lane = lanes[winner];
            spanLanes[spans] = winner;
            spanStarts[spans++] = out.length();
            records += lane.takeSpan(out);
            if (lane.isEmpty() || block.isFull() || spans == MAX_SPANS) {
                break;
            }
            words[winner] = wordOf(lane, by);
            replay(winner);
        }
        if (!comparatorAgrees(out.array())) {
            out.setLength(start);
            Arrays.stream(lanes).forEach(OpaqueLane::returnToMark);
            return false;
        }
        block.addRecords(records);
        if (lane.isEmpty()) {
            refill(lane);
        }
        return records >= openLanes;
    }

    /** Takes words from near the key that came last, or at the start of a partition from near any. */
    private void startStretch(OpaqueOrder.Guess by) {
        int near = winners[1];
        while (lanes[near].isEmpty()) {
            near = (near + 1) % lanes.length;
        }
        writeSortKey(lanes[near].head, by, base);
        for (int i = 0; i < lanes.length; i++) {
            lanes[i].mark();
            words[i] = lanes[i].isEmpty() ? EMPTY : wordOf(lanes[i], by);
        }
        spans = 0;
        playedBy = Judge.GUESS;
        playAll();
    }

    private long wordOf(OpaqueLane lane, OpaqueOrder.Guess by) {
        writeSortKey(lane.head, by, lane.sortKey);
        return Words.near(base.array(), base.length(), lane.sortKey.array(), lane.sortKey.length());
    }

    private static void writeSortKey(RecordView record, OpaqueOrder.Guess by, ByteSink out) {
        out.setLength(0);
        by.appendSortKey(record.array(), record.keyOffset(), record.keyLength(), out);
    }

    /** Records of one lane are in order already, and so are those of one span. */
    private boolean comparatorAgrees(byte[] output) {
        RecordView earlier = new RecordView();
        RecordView later = new RecordView();
        int loaded = -1;
        for (int span = 1; span < spans; span++) {
            if (spanLanes[span - 1] == spanLanes[span]) {
                continue;
            }
            earlier.wrap(output, spanStarts[span - 1]);
            later.wrap(output, spanStarts[span]);
            int comparison = 0;
            if (!GroupKey.sameKeyBytes(earlier, later)) {
                int left = loaded == span - 1 ? checkSlot(loaded) : load(span - 1, earlier);
                comparison = slots.compare(left, load(span, later));
                loaded = span;
            }
            if (!isBefore(comparison, spanLanes[span - 1], spanLanes[span])) {
                return false;
            }
        }
        later.wrap(output, spanStarts[spans - 1]);
        return precedesAllHeads(load(spans - 1, later), spanLanes[spans - 1]);
    }

    private int checkSlot(int span) {
        return lanes.length + (span & 1);
    }

    private int load(int span, RecordView record) {
        slots.load(checkSlot(span), record.array(), record.keyOffset(), record.keyLength());
        return checkSlot(span);
    }

    private boolean precedesAllHeads(int slot, int fromLane) {
        for (int i = 0; i < lanes.length; i++) {
            if (i != fromLane && !lanes[i].isEmpty() && !isBefore(slots.compare(slot, lanes[i].slot()), fromLane, i)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBefore(int comparison, int lane, int otherLane) {
        return comparison != 0 ? comparison < 0 : lane < otherLane;
    }

    private void playAll() {
        for (int node = lanes.length - 1; node > 0; node--) {
            winners[node] = play(winners[2 * node], winners[2 * node + 1]);
        }
    }

    private void replay(int lane) {
        int winner = lane;
        for (int node = lanes.length + lane; node > 1; node >>>= 1) {
            winner = play(winner, winners[node ^ 1]);
            winners[node >>> 1] = winner;
        }
    }

    /** Words are never negative, so the sign of their difference can replace a branch that would be a coin toss. */
    private int play(int lane, int rival) {
        long difference = words[rival] - words[lane];
        return difference != 0 ? lane ^ ((lane ^ rival) & (int) (difference >> 63)) : playTie(lane, rival);
    }

    private int playTie(int lane, int rival) {
        return isBefore(words[lane] == EMPTY ? 0 : compareHeads(lanes[lane], lanes[rival]), lane, rival) ? lane : rival;
    }

    /** Words tie often where keys have long fields, so the rest of the guess comes before the comparator. */
    private int compareHeads(OpaqueLane left, OpaqueLane right) {
        if (playedBy == Judge.GUESS) {
            int byGuess = Arrays.compareUnsigned(
                    left.sortKey.array(), 0, left.sortKey.length(), right.sortKey.array(), 0, right.sortKey.length());
            if (byGuess != 0 || GroupKey.sameKeyBytes(left.head, right.head)) {
                return byGuess;
            }
        }
        return slots.compare(left.slot(), right.slot());
    }

    @Override
    public void close() {
        sources.close();
    }
}

package io.ringsort.buffer.internal.tournament;

import io.ringsort.buffer.internal.record.PartitionBlocks;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/**
 * One source of a {@link Merger}, as a row of <i>spans</i>: records with equal keys, which move together. Each span has a
 * code, and the smaller code wins a match without anyone reading a key.
 *
 * <p>Spans are found a batch ahead. Each step of a merge waits for the one before, so parsing a record only when it is
 * needed would add to every step; in a loop of its own it overlaps.
 */
abstract sealed class Lane permits ComparingLane, NumberLane, StringLane {
    /** The code of a lane that has no more records in this partition. A number may have it too, and wins the tie. */
    static final long DRAINED = Long.MAX_VALUE;

    static final int BATCH = 64;

    /** A span stops growing here, so that it overfills a block by little. */
    static final int MAX_SPAN_BYTES = 1 << 10;

    final PartitionBlocks blocks;
    final long[] codes = new long[BATCH];

    /** Span {@code i} is the bytes from {@code bounds[i]} to {@code bounds[i + 1]}. */
    final int[] bounds = new int[BATCH + 1];

    final int[] recordCounts = new int[BATCH];

    byte[] bytes = {};
    private final RecordView head = new RecordView();
    private int limit;
    private int spans;
    private int current;

    Lane(PartitionBlocks blocks) {
        this.blocks = blocks;
    }

    /**
     * Finds up to a batch of spans from {@code bounds[0]} on, and returns how many.
     *
     * @param out ends with this lane's previous span, if it had one in this partition
     */
    abstract int findSpans(int limit, ByteSink out);

    /** Compares this lane's key with that of another, when both have {@code code}. */
    abstract int compare(Lane other, long code);

    /** Returns the code with which the loser of this lane's last {@link #compare} stays in the tree. */
    long loserCode(long code) {
        return code;
    }

    void enter(int partition) {
        blocks.enter(partition);
        spans = 0;
        limit = 0;
        bounds[0] = 0;
    }

    /** Moves to the next span, and returns its code. */
    long advance(ByteSink out) {
        return ++current < spans || refill(out) ? codes[current] : DRAINED;
    }

    private boolean refill(ByteSink out) {
        bounds[0] = bounds[spans];
        current = 0;
        spans = 0;
        if (bounds[0] == limit) {
            if (!blocks.nextBlock()) {
                return false;
            }
            bytes = blocks.block().array();
            limit = blocks.block().length();
            bounds[0] = 0;
        }
        spans = findSpans(limit, out);
        return true;
    }

    final boolean hasSpan() {
        return spans > 0;
    }

    /** Returns the number of the span in its batch. */
    final int span() {
        return current;
    }

    /** Returns the first record of the span. */
    final RecordView head() {
        head.wrap(bytes, bounds[current]);
        return head;
    }

    /** Appends the span, and returns how many records it has. */
    final int copyTo(ByteSink out) {
        int start = bounds[current];
        int size = bounds[current + 1] - start;
        int at = out.length();
        Bytes.copyWithSlack(bytes, start, out.reserve(size), at, size);
        out.setLength(at + size);
        return recordCounts[current];
    }

    /** Starts span {@code index} with a record that ends at {@code end}. */
    final void startSpan(int index, long code, int end) {
        codes[index] = code;
        bounds[index + 1] = end;
        recordCounts[index] = 1;
    }

    /** Adds a record to the last of {@code count} spans, or returns false if there is none or it is long enough. */
    final boolean extendSpan(int count, int end) {
        if (count == 0 || end - bounds[count - 1] > MAX_SPAN_BYTES) {
            return false;
        }
        bounds[count] = end;
        recordCounts[count - 1]++;
        return true;
    }
}

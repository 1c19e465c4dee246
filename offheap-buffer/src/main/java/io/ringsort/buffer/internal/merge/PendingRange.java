package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One range that is being read: its source, and what has been read from that ahead of its turn. */
final class PendingRange {
    /** About how much is read ahead between two hand-overs. Two fit in the smallest spool. A larger block is never spooled. */
    static final int PORTION_BYTES = 224 << 10;

    final BlockSource source;
    final ArrayDeque<Spool.Queue> portions = new ArrayDeque<>();

    /** Whether a thread is reading the source. Only that thread may call the methods. */
    boolean busy = true;

    /** Whether the reader has run out of portions, and wants to read the source itself. */
    volatile boolean wanted;

    private boolean ended;

    /** A block that did not fit in the spool. */
    private @Nullable Block held;

    PendingRange(BlockSource source) {
        this.source = source;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Returns whether it has more that can go in the spool. */
    boolean canSpool() {
        return !ended && (held == null || held.length() <= PORTION_BYTES);
    }

    /** Reads a portion, or less if the spool is full, the source ends, or there is {@code enough}. */
    Spool.Queue readAhead(Spool spool, BlockPool blocks, BooleanSupplier enough) {
        Spool.Queue portion = spool.new Queue();
        Block block = held != null ? held : blocks.take();
        boolean filled = held != null || fill(block);
        held = null;
        for (; filled; filled = portion.bytes() < PORTION_BYTES && !enough.getAsBoolean() && fill(block)) {
            if (block.length() > PORTION_BYTES || !portion.offer(block)) {
                held = block;
                return portion;
            }
        }
        blocks.give(block);
        return portion;
    }

    /** Reads what follows the portions. */
    boolean fill(Block block) {
        if (held != null) {
            block.takeFrom(held);
            held = null;
        } else {
            ended = ended || !source.fill(block);
        }
        return !ended;
    }
}

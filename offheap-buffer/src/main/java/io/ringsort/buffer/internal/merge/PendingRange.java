package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockPool;
import io.ringsort.buffer.internal.record.BlockSource;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One range that is being read: its source, and what has been read from that ahead of its turn. */
final class PendingRange {
    final BlockSource source;
    final ArrayDeque<Spool.Page> pages = new ArrayDeque<>();

    /** Whether a thread is reading the source. Only that thread may call the methods. */
    boolean busy = true;

    /** Whether the reader has run out of pages, and wants to read the source itself. */
    volatile boolean wanted;

    private boolean ended;

    /** A block that did not fit in the last page. */
    private @Nullable Block held;

    PendingRange(BlockSource source) {
        this.source = source;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Returns whether it has more that can go in a page. */
    boolean canSpool() {
        return !ended && (held == null || Spool.canHold(held));
    }

    /** Fills {@code page} until that is full, the source ends, or {@code enough}. */
    void spool(Spool.Page page, BlockPool blocks, BooleanSupplier enough) {
        Block block = held != null ? held : blocks.take();
        boolean filled = held != null || fill(block);
        held = null;
        for (; filled; filled = !enough.getAsBoolean() && fill(block)) {
            if (!page.offer(block)) {
                held = block;
                return;
            }
        }
        blocks.give(block);
    }

    /** Reads what follows the pages. */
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

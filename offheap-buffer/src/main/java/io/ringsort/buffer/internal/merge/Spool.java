package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.stats.Meter;
import java.util.ArrayDeque;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Native memory in which merged blocks wait for their turn, in pages. It is allocated when first needed, and the page
 * that was given back last is used first, so a reader that keeps up touches little of it.
 *
 * <pre>
 * a block in a page   | length: 8 | records: 4 | partition: 4 | the block's bytes |
 * </pre>
 */
final class Spool implements AutoCloseable {
    static final int PAGE_BYTES = 256 << 10;

    private static final int HEADER_BYTES = 16;

    /** Blocks from one thread to one other. It changes hands under a lock. */
    static final class Page {
        private final Memory memory;
        private final long start;
        private int written;
        private int read;

        private Page(Memory memory, long start) {
            this.memory = memory;
            this.start = start;
        }

        /** Appends a block, or returns false if there is no room for it. */
        boolean offer(Block block) {
            if (block.length() > PAGE_BYTES - HEADER_BYTES - written) {
                return false;
            }
            long at = start + written;
            memory.putLongs(at, block.length(), (long) block.records() << Integer.SIZE | block.partition());
            memory.copyFrom(block.array(), 0, at + HEADER_BYTES, block.length());
            written += HEADER_BYTES + block.length();
            return true;
        }

        /** Moves the oldest block into {@code block}, or returns false if none is left. */
        boolean poll(Block block) {
            if (read == written) {
                return false;
            }
            long at = start + read;
            int length = (int) memory.getLong(at);
            block.reset((int) memory.getSecondLong(at));
            block.addRecords((int) (memory.getSecondLong(at) >>> Integer.SIZE));
            memory.copyTo(at + HEADER_BYTES, block.bytes().reserve(length), 0, length);
            block.bytes().setLength(length);
            read += HEADER_BYTES + length;
            return true;
        }
    }

    private final int pages;
    private final LongFunction<Memory> allocator;
    private final Meter meter;
    private final ArrayDeque<Page> free = new ArrayDeque<>();
    private @Nullable Memory memory;
    private int touched;

    Spool(long bytes, LongFunction<Memory> allocator, Meter meter) {
        pages = (int) (bytes / PAGE_BYTES);
        this.allocator = allocator;
        this.meter = meter;
    }

    static boolean canHold(Block block) {
        return block.length() <= PAGE_BYTES - HEADER_BYTES;
    }

    long capacity() {
        return (long) pages * PAGE_BYTES;
    }

    synchronized boolean hasRoom() {
        return !free.isEmpty() || touched < pages;
    }

    /** Returns an empty page, or null if all are taken. */
    synchronized @Nullable Page take() {
        if (!free.isEmpty() || touched == pages) {
            return free.poll();
        }
        if (memory == null) {
            memory = allocator.apply(capacity());
        }
        if (touched == 0) { // later, other threads would be using it
            memory.extend(capacity());
        }
        meter.nativeBytes.add(PAGE_BYTES);
        return new Page(memory, (long) PAGE_BYTES * touched++);
    }

    synchronized void give(Page page) {
        page.written = 0;
        page.read = 0;
        free.push(page);
    }

    /** Frees the memory. No thread may be using a page. */
    @Override
    public synchronized void close() {
        if (memory != null) {
            memory.free();
            memory = null;
            meter.nativeBytes.add(-(long) PAGE_BYTES * touched);
        }
    }
}

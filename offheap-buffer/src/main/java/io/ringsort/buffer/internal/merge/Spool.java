package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Native memory in which merged blocks wait, in queues of pages. It is allocated when first needed. The page that was read last
 * is the next to be written, so a reader that keeps up touches little of it, and one queue can be merged into another in
 * little more room than either takes.
 *
 * <pre>
 * a block in a queue  | length: 4 | records: 4 | partition: 4 | the block's bytes |, across pages
 * </pre>
 */
public final class Spool implements AutoCloseable {
    private static final int PAGE_BYTES = 8 << 10;
    private static final int HEADER_BYTES = 3 * Integer.BYTES;

    private final long capacity;
    private final LongFunction<Memory> allocator;
    private final @Nullable LongPredicate mayGrow;
    private final Meter meter;

    // Guarded by this.
    private @Nullable Memory memory;
    private long granted;
    private int touchedPages;
    private int[] freePages = {};
    private int free;

    /**
     * @param mayGrow is asked for each growth of the memory in use. Growing may move the memory, so such a spool serves one thread
     *     at a time. With null it reserves all of its capacity at once, and serves any number.
     */
    public Spool(long capacity, LongFunction<Memory> allocator, @Nullable LongPredicate mayGrow, Meter meter) {
        this.capacity = capacity;
        this.allocator = allocator;
        this.mayGrow = mayGrow;
        this.meter = meter;
    }

    long capacity() {
        return capacity;
    }

    /** Returns whether a new queue could now take a block of {@code length}, unless its memory may not grow. */
    synchronized boolean hasRoomFor(int length) {
        return pagesFor(HEADER_BYTES + (long) length) <= capacity / PAGE_BYTES - touchedPages + free;
    }

    private static int pagesFor(long bytes) {
        return (int) ((bytes + PAGE_BYTES - 1) / PAGE_BYTES);
    }

    /** Fills {@code pages[from, to)} and returns the memory that they are in, or takes none and returns null. */
    private synchronized @Nullable Memory tryTake(int[] pages, int from, int to) {
        int fresh = Math.max(0, to - from - free);
        if (!tryReach((long) (touchedPages + fresh) * PAGE_BYTES)) {
            return null;
        }
        if (touchedPages + fresh > freePages.length) { // now, so that giving pages back allocates nothing
            freePages = Arrays.copyOf(freePages, 2 * (touchedPages + fresh));
        }
        for (int i = from; i < to; i++) {
            pages[i] = free > 0 ? freePages[--free] : touchedPages++;
        }
        meter.nativeBytes.add((long) fresh * PAGE_BYTES);
        return memory;
    }

    private boolean tryReach(long bytes) {
        if (bytes <= granted || bytes > capacity) {
            return bytes <= capacity;
        }
        if (memory == null) {
            memory = allocator.apply(capacity);
        }
        long wanted = mayGrow == null ? capacity : memory.footprint(bytes);
        if (mayGrow != null && !mayGrow.test(wanted - granted)) {
            return false;
        }
        memory.extend(wanted);
        granted = wanted;
        return true;
    }

    private synchronized void give(int[] pages, int from, int to) {
        System.arraycopy(pages, from, freePages, free, to - from);
        free += to - from;
    }

    /** Blocks that are all written first, and then read once. It belongs to one thread at a time. */
    public final class Queue implements BlockSource {
        private final byte[] header = new byte[HEADER_BYTES + Bytes.SLACK];
        private @Nullable Memory region;

        /** Those from {@link #returned} to {@link #taken} are still this queue's. */
        private int[] pages = {};

        private int returned;
        private int taken;
        private long written;
        private long read;
        private long records;

        public long bytes() {
            return written;
        }

        public long records() {
            return records;
        }

        /** Appends a block, or returns false if there is no room for it. */
        public boolean offer(Block block) {
            int needed = pagesFor(written + HEADER_BYTES + block.length());
            if (needed > pages.length) {
                pages = Arrays.copyOf(pages, 2 * needed);
            }
            Memory reached = tryTake(pages, taken, needed);
            if (reached == null) {
                return false;
            }
            region = reached;
            taken = needed;
            Bytes.putInt(header, 0, block.length());
            Bytes.putInt(header, Integer.BYTES, block.records());
            Bytes.putInt(header, 2 * Integer.BYTES, block.partition());
            write(header, HEADER_BYTES);
            write(block.array(), block.length());
            records += block.records();
            return true;
        }

        private void write(byte[] bytes, int length) {
            for (int done = 0, count; done < length; done += count, written += count) {
                count = Math.min(length - done, restOfPage(written));
                Objects.requireNonNull(region).copyFrom(bytes, done, offsetOf(written), count);
            }
        }

        @Override
        public boolean fill(Block block) {
            if (read == written) {
                return false;
            }
            read(header, HEADER_BYTES);
            int length = Bytes.getInt(header, 0);
            block.reset(Bytes.getInt(header, 2 * Integer.BYTES));
            block.addRecords(Bytes.getInt(header, Integer.BYTES));
            read(block.bytes().reserve(length), length);
            block.bytes().setLength(length);
            returnPagesBefore(read == written ? taken : (int) (read / PAGE_BYTES));
            return true;
        }

        private void read(byte[] bytes, int length) {
            for (int done = 0, count; done < length; done += count, read += count) {
                count = Math.min(length - done, restOfPage(read));
                Objects.requireNonNull(region).copyTo(offsetOf(read), bytes, done, count);
            }
        }

        private long offsetOf(long position) {
            return (long) pages[(int) (position / PAGE_BYTES)] * PAGE_BYTES + position % PAGE_BYTES;
        }

        private static int restOfPage(long position) {
            return PAGE_BYTES - (int) (position % PAGE_BYTES);
        }

        private void returnPagesBefore(int end) {
            give(pages, returned, end);
            returned = end;
        }

        /** Drops what has not been read. */
        @Override
        public void close() {
            read = written;
            returnPagesBefore(taken);
        }
    }

    /** Frees the memory. No thread may be using a queue. */
    @Override
    public synchronized void close() {
        if (memory != null) {
            memory.free();
            memory = null;
            meter.nativeBytes.add(-(long) PAGE_BYTES * touchedPages);
        }
    }
}

package io.ringsort.buffer.internal.ring;

import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/**
 * Native memory for queues of blocks, in pages. A page that has been read is the next to be written, so one queue can be
 * merged into another in little more room than either takes. One thread at a time uses it.
 *
 * <pre>
 * a block in a queue   | length: 4 | records: 4 | the block's bytes |, across pages
 * </pre>
 */
public final class Pages implements AutoCloseable {
    private static final int PAGE_BYTES = 8 << 10;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final Memory memory;
    private final long capacity;
    private final LongPredicate mayTake;
    private final Meter meter;
    private final byte[] header = new byte[HEADER_BYTES + Bytes.SLACK];

    /** The page after each one, in a queue or among the free ones. */
    private int[] successors = new int[16];

    private int touched;
    private int firstFree;
    private int free;
    private long granted;
    private boolean freed;

    /** @param mayTake is asked for each growth of the memory in use */
    public Pages(long capacity, LongFunction<Memory> allocator, LongPredicate mayTake, Meter meter) {
        this.capacity = capacity;
        this.mayTake = mayTake;
        this.meter = meter;
        memory = allocator.apply(capacity);
    }

    private boolean tryHaveFree(int pages) {
        long bytes = ((long) touched + pages - free) * PAGE_BYTES;
        if (bytes > granted) {
            if (bytes > capacity || !mayTake.test(memory.footprint(bytes) - granted)) {
                return false;
            }
            granted = memory.footprint(bytes);
            memory.extend(bytes);
        }
        while (free < pages) {
            if (touched == successors.length) {
                successors = Arrays.copyOf(successors, 2 * touched);
            }
            give(touched++);
            meter.nativeBytes.add(PAGE_BYTES);
        }
        return true;
    }

    private void give(int page) {
        successors[page] = firstFree;
        firstFree = page;
        free++;
    }

    private int take() {
        int page = firstFree;
        firstFree = successors[page];
        free--;
        return page;
    }

    /** Blocks of partition 0. They are all written first, and then read once. */
    public final class Queue implements BlockSource {
        private int head;
        private int tail;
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
            if (!tryHaveFree(2 + block.length() / PAGE_BYTES)) {
                return false;
            }
            Bytes.putInt(header, 0, block.length());
            Bytes.putInt(header, Integer.BYTES, block.records());
            write(header, HEADER_BYTES);
            write(block.array(), block.length());
            records += block.records();
            return true;
        }

        private void write(byte[] bytes, int length) {
            for (int done = 0, count; done < length; done += count, written += count) {
                int inPage = (int) (written % PAGE_BYTES);
                if (inPage == 0) {
                    int page = take();
                    if (written == 0) {
                        head = page;
                    } else {
                        successors[tail] = page;
                    }
                    tail = page;
                }
                count = Math.min(length - done, PAGE_BYTES - inPage);
                memory.copyFrom(bytes, done, (long) tail * PAGE_BYTES + inPage, count);
            }
        }

        @Override
        public boolean fill(Block block) {
            if (read == written) {
                return false;
            }
            read(header, HEADER_BYTES);
            int length = Bytes.getInt(header, 0);
            block.reset(0);
            block.addRecords(Bytes.getInt(header, Integer.BYTES));
            read(block.bytes().reserve(length), length);
            block.bytes().setLength(length);
            return true;
        }

        private void read(byte[] bytes, int length) {
            for (int done = 0, count; done < length; done += count) {
                int inPage = (int) (read % PAGE_BYTES);
                count = Math.min(length - done, PAGE_BYTES - inPage);
                memory.copyTo((long) head * PAGE_BYTES + inPage, bytes, done, count);
                read += count;
                if (read % PAGE_BYTES == 0 || read == written) {
                    int page = head;
                    head = successors[page];
                    give(page);
                }
            }
        }
    }

    /** Frees the memory. No thread may be using it. */
    @Override
    public void close() {
        if (!freed) {
            memory.free();
            freed = true;
            meter.nativeBytes.add(-(long) PAGE_BYTES * touched);
        }
    }
}

package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.ring.Segment;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.Fences;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.io.Reader;

/**
 * A segment whose entries are in order. Reading it gathers the records from all over the ring into blocks. A position is
 * the index of an entry.
 */
public final class SortedSegment implements Run {
    private final Segment segment;
    private final Entries entries;
    private final int largestRecord;
    private final WorkerPool workers;

    SortedSegment(Segment segment, int largestRecord, WorkerPool workers) {
        this.largestRecord = largestRecord;
        this.segment = segment;
        this.workers = workers;
        entries = segment.entries();
    }

    @Override
    public long records() {
        return entries.count();
    }

    @Override
    public long bytes() {
        return segment.bytes();
    }

    public Entries entries() {
        return entries;
    }

    @Override
    public int largestBlock() {
        return Block.TARGET_BYTES + largestRecord;
    }

    @Override
    public long end() {
        return entries.count();
    }

    @Override
    public long startOf(int partition, BlockReader blocks) {
        return entries.startOf(partition, 0, entries.count());
    }

    @Override
    public Reader read(long from, long to, BlockReader blocks) {
        return slice((int) from, (int) to);
    }

    /** Reads the records of the entries {@code [from, to)}. */
    public Reader slice(int from, int to) {
        return new Gather(from, to);
    }

    @Override
    public BlockSource fences(long from, BlockReader blocks) {
        return new FencePages((int) from);
    }

    /** Makes fences as they are asked for, at about the distance that they have on disk. */
    private final class FencePages implements BlockSource {
        private final long recordBytes = Math.max(1, segment.bytes() / entries.count());
        private final int step = (int) (1 + Fences.DISTANCE / recordBytes);
        private final RingRecord record = new RingRecord(entries.memory());
        private final ByteSink key = new ByteSink();
        private int last;
        private long next;

        FencePages(int from) {
            last = from;
            next = (long) from + step;
        }

        @Override
        public boolean fill(Block page) {
            page.reset(0);
            for (; next < entries.count() && page.length() < Fences.PAGE_BYTES; next += step) {
                int index = (int) next;
                if (record.at(Entries.offsetIn(entries.address(index))).keyLength() <= Fences.MAX_KEY_BYTES) {
                    key.setLength(0);
                    record.copyKeyTo(key);
                    Fences.append(page.bytes(), key.array(), 0, key.length());
                    Fences.place(page.bytes(), entries.partition(index), index, (index - last) * recordBytes);
                    last = index;
                }
            }
            return page.length() > 0;
        }
    }

    private final class Gather implements Reader {
        private final RingRecord record = new RingRecord(entries.memory());
        private final Prefetcher prefetcher = new Prefetcher(entries.memory());

        /** What copying a record reads, if it is no larger than most. */
        private final long readBytes = segment.bytes() / entries.count() + Bytes.SLACK;

        private final int end;
        private int next;
        private int first;
        private int partitionEnd;

        /** The prefetcher's batch has the records from {@link #next} on at these places. */
        private int taken;

        private int fetched;

        Gather(int from, int to) {
            next = from;
            end = to;
        }

        @Override
        public boolean fill(Block block) {
            if (next >= end) {
                return false;
            }
            workers.check();
            if (next >= partitionEnd) {
                partitionEnd = entries.endOfPartition(next, end);
            }
            block.reset(entries.partition(next));
            first = next;
            while (next < partitionEnd && !block.isFull()) {
                if (taken == fetched) {
                    fetched = prefetcher.fetchEntries(entries, next, partitionEnd, readBytes);
                    taken = 0;
                }
                block.addRecords(copy(block.bytes()));
            }
            return true;
        }

        @Override
        public long position() {
            return first;
        }

        /** Copies the fetched records until the block is full, and returns how many. */
        private int copy(ByteSink out) {
            int at = taken;
            while (at < fetched && out.length() < Block.TARGET_BYTES) {
                record.at(Entries.offsetIn(prefetcher.batch[at++])).copyTo(out);
            }
            int count = at - taken;
            next += count;
            taken = at;
            return count;
        }
    }
}

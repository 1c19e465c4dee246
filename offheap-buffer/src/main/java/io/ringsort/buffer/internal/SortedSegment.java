package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;

/** A segment whose entries are in order. Reading it gathers the records from all over the ring into blocks. */
final class SortedSegment extends Run {
    private final Segment segment;
    private final Entries entries;
    private final int largestRecord;
    private final Crew crew;

    SortedSegment(Segment segment, int largestRecord, Crew crew) {
        this.largestRecord = largestRecord;
        this.segment = segment;
        this.crew = crew;
        entries = segment.entries();
    }

    Entries entries() {
        return entries;
    }

    @Override
    public long bytes() {
        return segment.bytes();
    }

    @Override
    int largestBlock() {
        return Block.TARGET_BYTES + largestRecord;
    }

    @Override
    int passes() {
        return 0;
    }

    @Override
    int files() {
        return 0;
    }

    @Override
    BlockSource open(int from, int to, BlockCodec codec, int windowBytes) {
        int first = entries.startOf(from, 0, entries.count());
        return slice(first, entries.startOf(to, first, entries.count()));
    }

    /** Reads the records of the entries {@code [from, to)}. */
    BlockSource slice(int from, int to) {
        return new Gather(from, to);
    }

    @Override
    void delete() {}

    private final class Gather implements BlockSource {
        private final RingRecord record = new RingRecord(entries.memory());
        private final Prefetcher prefetcher = new Prefetcher(entries.memory());

        /** What copying an average record reads. */
        private final long readBytes = (segment.bytes() / entries.count() + Bytes.SLACK - 1) & -Bytes.SLACK;

        private final int end;
        private int next;
        private int partitionEnd;

        Gather(int from, int to) {
            next = from;
            end = to;
        }

        @Override
        public boolean fill(Block block) {
            if (next >= end) {
                return false;
            }
            crew.check();
            if (next >= partitionEnd) {
                partitionEnd = entries.endOfPartition(next, end);
            }
            block.reset(entries.partition(next));
            int first = next;
            while (next < partitionEnd && !block.isFull()) {
                next += copy(prefetcher.fetchEntries(entries, next, partitionEnd, readBytes), block.bytes());
            }
            block.addRecords(next - first);
            return true;
        }

        /** Copies the fetched records until the block is full, and returns how many. */
        private int copy(int fetched, ByteSink out) {
            int copied = 0;
            while (copied < fetched && out.length() < Block.TARGET_BYTES) {
                record.at(Entries.offsetIn(prefetcher.batch[copied++])).copyTo(out);
            }
            return copied;
        }
    }
}

package io.ringsort.buffer;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.RecordReader;
import java.util.BitSet;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The sorted records of a {@link MapOutputBuffer}, readable until that is closed. Partitions can be read in any order,
 * and by several threads at once; reading them one after another is the cheapest. Each cursor holds a few MiB of heap
 * until it has been read to its end, or closed.
 */
public final class MapOutput {
    private final MergedRuns runs;
    private final int partitions;
    private final BitSet opened = new BitSet();

    /** A reader that has finished the partition before {@link #idleAt}, and can go on without opening the runs again. */
    private @Nullable RecordReader idle;

    private int idleAt;

    MapOutput(MergedRuns runs, int partitions) {
        this.runs = runs;
        this.partitions = partitions;
    }

    /**
     * Returns the records of one partition, which can be read once.
     *
     * @throws IllegalArgumentException if there is no such partition
     * @throws IllegalStateException if it was asked for before, or the buffer is closed
     */
    public RecordCursor partition(int partition) {
        Engine.checkPartition(partition, partitions);
        runs.checkOpen();
        RecordReader reader = claim(partition);
        if (reader == null) {
            reader = new RecordReader(runs.open(partition, nextOpened(partition), true));
        }
        reader.enter(partition);
        return new Cursor(reader);
    }

    private synchronized @Nullable RecordReader claim(int partition) {
        if (opened.get(partition)) {
            throw new IllegalStateException("partition " + partition + " can be read only once");
        }
        opened.set(partition);
        RecordReader reader = idleAt == partition ? idle : null;
        if (reader != null) {
            idle = null;
        }
        return reader;
    }

    private synchronized int nextOpened(int partition) {
        int next = opened.nextSetBit(partition + 1);
        return next < 0 ? partitions : next;
    }

    /** Keeps {@code reader} for the next partition, and returns the one that it displaces. */
    private synchronized @Nullable RecordReader park(RecordReader reader) {
        RecordReader displaced = idle;
        idle = reader;
        idleAt = reader.partition() + 1;
        return displaced;
    }

    private final class Cursor implements RecordCursor {
        private final UnsafeBuffer key = new UnsafeBuffer(new byte[0]);
        private final UnsafeBuffer value = new UnsafeBuffer(new byte[0]);
        private @Nullable RecordReader reader;

        Cursor(RecordReader reader) {
            this.reader = reader;
        }

        @Override
        public boolean next() {
            runs.checkOpen();
            RecordReader record = reader;
            if (record == null) {
                return false;
            }
            if (record.next()) {
                return true;
            }
            reader = null;
            RecordReader displaced = park(record);
            if (displaced != null) {
                displaced.close();
            }
            return false;
        }

        @Override
        public DirectBuffer key() {
            RecordReader record = current();
            key.wrap(record.array(), record.keyOffset(), record.keyLength());
            return key;
        }

        @Override
        public DirectBuffer value() {
            RecordReader record = current();
            value.wrap(record.array(), record.valueOffset(), record.valueLength());
            return value;
        }

        @Override
        public void close() {
            RecordReader unfinished = reader;
            if (unfinished != null) {
                unfinished.close();
                reader = null;
            }
        }

        private RecordReader current() {
            RecordReader record = reader;
            if (record == null || !record.hasRecord()) {
                throw new IllegalStateException("the cursor is not on a record: next() must have returned true");
            }
            return record;
        }
    }
}

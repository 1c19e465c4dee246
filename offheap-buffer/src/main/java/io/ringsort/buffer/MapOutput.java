package io.ringsort.buffer;

import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.PartitionReaders;
import io.ringsort.buffer.internal.SortHandle;
import io.ringsort.buffer.internal.record.RecordScanner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The sorted records of a {@link MapOutputBuffer}, readable until that is closed. Partitions can be read in any order,
 * and by several threads at once; reading them one after another, forwards, is the cheapest. Each cursor holds a few MiB of heap
 * until it has been read to its end, or closed. Once that is so for every partition, the buffer frees its memory and files.
 */
public final class MapOutput {
    private static final byte[] NO_BYTES = {};

    private final MergedRuns runs;
    private final SortHandle handle;
    private final PartitionReaders readers;

    /** The partitions whose cursors have yet to end or be closed. */
    private final AtomicInteger unread;

    MapOutput(MergedRuns runs, SortHandle handle, int partitions) {
        this.handle = handle;
        unread = new AtomicInteger(partitions);
        this.runs = runs;
        readers = new PartitionReaders(runs, partitions);
    }

    /**
     * Returns the records of one partition, which can be read once.
     *
     * @throws IllegalArgumentException if there is no such partition
     * @throws IllegalStateException if it was asked for before, or the buffer is closed
     */
    public RecordCursor partition(int partition) {
        handle.checkOpen(runs);
        return new Cursor(readers.take(partition));
    }

    private final class Cursor implements RecordCursor {
        private final UnsafeBuffer key = new UnsafeBuffer(NO_BYTES);
        private final UnsafeBuffer value = new UnsafeBuffer(NO_BYTES);

        /** Swapped atomically, so that no misuse of a cursor can give its reader to two others. */
        private final AtomicReference<PartitionReaders.@Nullable Reader> reader;

        Cursor(PartitionReaders.Reader reader) {
            this.reader = new AtomicReference<>(reader);
        }

        @Override
        public boolean next() {
            handle.checkOpen(runs);
            PartitionReaders.Reader current = reader.getPlain();
            if (current != null && current.records.next()) {
                handle.keepOpen();
                return true;
            }
            giveBack();
            return false;
        }

        @Override
        public DirectBuffer key() {
            RecordScanner record = current();
            key.wrap(record.array(), record.keyOffset(), record.keyLength());
            return key;
        }

        @Override
        public DirectBuffer value() {
            RecordScanner record = current();
            value.wrap(record.array(), record.valueOffset(), record.valueLength());
            return value;
        }

        @Override
        public void close() {
            runs.refuseCallback();
            giveBack();
        }

        private void giveBack() {
            PartitionReaders.Reader last = reader.getAndSet(null);
            if (last != null) {
                readers.giveBack(last);
                if (unread.decrementAndGet() == 0) {
                    handle.endOf(runs);
                }
            }
        }

        private RecordScanner current() {
            PartitionReaders.Reader current = reader.getPlain();
            if (current == null || !current.records.hasRecord()) {
                throw new IllegalStateException("the cursor is not on a record: next() must have returned true");
            }
            return current.records;
        }
    }
}

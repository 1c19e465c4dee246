package io.ringsort.buffer;

import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.PartitionReaders;
import io.ringsort.buffer.internal.record.RecordScanner;
import java.util.concurrent.atomic.AtomicReference;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The sorted records of a {@link MapOutputBuffer}, readable until that is closed. Partitions can be read in any order,
 * and by several threads at once; reading them one after another, forwards, is the cheapest. Each cursor holds a few MiB of heap
 * until it has been read to its end, or closed.
 */
public final class MapOutput {
    private static final byte[] NO_BYTES = {};

    private final MergedRuns runs;
    private final PartitionReaders readers;

    MapOutput(MergedRuns runs, int partitions) {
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
            runs.checkOpen();
            PartitionReaders.Reader current = reader.getPlain();
            if (current != null && current.records.next()) {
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

package io.ringsort.hadoop.internal.combine;

import io.ringsort.buffer.internal.record.RecordView;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** A combiner's records as Hadoop's own code takes them. */
class RawRecords implements RawKeyValueIterator {
    private final CombinerPort<?, ?> port;
    private final DataInputBuffer key = new DataInputBuffer();
    private final DataInputBuffer value = new DataInputBuffer();

    RawRecords(CombinerPort<?, ?> port) {
        this.port = port;
    }

    RecordView current() {
        return port.record();
    }

    @Override
    public boolean next() {
        return port.next();
    }

    @Override
    public final DataInputBuffer getKey() {
        RecordView record = current();
        key.reset(record.array(), record.keyOffset(), record.keyLength());
        return key;
    }

    @Override
    public final DataInputBuffer getValue() {
        RecordView record = current();
        value.reset(record.array(), record.valueOffset(), record.valueLength());
        return value;
    }

    @Override
    public final Progress getProgress() {
        return new Progress();
    }

    @Override
    public final void close() {}
}

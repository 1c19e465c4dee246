package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.WordOrder;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way into a buffer: begin, write the key, end the key, write the value, commit. Records gather in a frame
 * on the heap, which enters the ring as a whole, so a codec never sees native memory and a lock is taken once a frame.
 * A record that is refused, or never committed, leaves the collector as it was.
 */
public final class Collector implements AutoCloseable {
    /** Small enough to stay in cache until it is copied. */
    private static final int MAX_FRAME_CHARGE = 128 << 10;

    private final SortBuffer buffer;
    private final Lifecycle lifecycle;
    private final Meter meter;
    private final int partitions;
    private final int trailerBytes;
    private final @Nullable WordOrder keyFormat;
    private final @Nullable FoldTable table;
    private final int frameCharge;
    private final ByteSink frame = new ByteSink();
    private final RecordWriter writer;

    /** The thread that may add without further checks. It is null while a frame is published, to catch callbacks. */
    private @Nullable Thread owner;

    private boolean closed;
    private int frameRecords;

    private long payloadBytes;

    /** @param primary whether this is the one collector of its buffer that may spend megabytes on folding */
    Collector(SortBuffer buffer, Engine engine, Lifecycle lifecycle, long spillThreshold, boolean primary) {
        this.buffer = buffer;
        this.lifecycle = lifecycle;
        meter = engine.meter();
        partitions = engine.partitions();
        trailerBytes = RingRecord.trailerBytes(partitions);
        keyFormat = engine.order() instanceof WordOrder words && engine.sortKeys() == null ? words : null;
        frameCharge = (int) Math.min(spillThreshold / 16, MAX_FRAME_CHARGE);
        table = FoldTable.of(buffer, engine, primary ? spillThreshold / 8 : frameCharge);
        writer = new RecordWriter(frame, SortKeyLayer.of(engine));
    }

    /** Starts a record, and returns where to write it: the same sink each time. */
    public ByteSink begin() {
        if (owner != Thread.currentThread() || lifecycle.isStopped()) {
            adoptThread();
        }
        return writer.begin();
    }

    private void adoptThread() {
        lifecycle.refuseCallback();
        lifecycle.checkOpen();
        if (closed) {
            throw new IllegalStateException(
                    "no record can be added once the result was asked for, or through a producer that is closed");
        }
        owner = Thread.currentThread();
    }

    public void endKey() {
        writer.endKey();
    }

    /** As {@link #endKey}, and refuses a key that is not in the format of a built-in order. */
    public void endCheckedKey() {
        writer.endKey();
        if (keyFormat != null) {
            keyFormat.checkKey(frame.array(), writer.keyOffset(), frame.length() - writer.keyOffset());
        }
    }

    public void commit(int partition) {
        Engine.checkPartition(partition, partitions);
        if (closed) { // by the codec, in the middle of this record
            adoptThread();
        }
        payloadBytes += writer.end();
        int start = writer.start();
        int end = frame.length();
        Bytes.putInt(frame.reserve(trailerBytes), end, RingRecord.trailer(partition, trailerBytes));
        frame.setLength(end + trailerBytes);
        writer.keep();
        if (Ring.charge(frame.length(), ++frameRecords) >= frameCharge) {
            publish(start);
        }
    }

    /** @param lastStart the start of the last record, which is the only one that can be large */
    private void publish(int lastStart) {
        owner = null;
        int length = writer.start();
        lifecycle.run(() -> {
            boolean large = length - lastStart > frameCharge;
            append(large ? lastStart : length, large ? frameRecords - 1 : frameRecords);
            if (table != null && (large || closed)) {
                table.flush();
            }
            if (large) {
                buffer.append(frame.array(), lastStart, length - lastStart, 1);
            }
            meter.records.add(frameRecords);
            meter.bytes.add(payloadBytes);
        });
        frameRecords = 0;
        payloadBytes = 0;
        writer.rewind();
        frame.clear(2 * MAX_FRAME_CHARGE);
    }

    private void append(int length, int count) {
        if (count == 0) {
            return;
        }
        if (table == null) {
            buffer.append(frame.array(), 0, length, count);
        } else {
            table.append(frame.array(), length, count);
        }
    }

    /** Hands over the last records. After a failure it does nothing, because that was thrown or will be. */
    @Override
    public void close() {
        if (closed || lifecycle.isStopped()) {
            return;
        }
        lifecycle.refuseCallback();
        closed = true;
        publish(0);
        frame.clear(0);
        if (table != null) {
            table.release();
        }
        buffer.collectorClosed();
    }
}

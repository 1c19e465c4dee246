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

    /** With few distinct keys a frame never fills, so its end cannot be the only time to notice an interrupt. */
    private static final int FOLDS_BETWEEN_CHECKS = 1 << 14;

    private final SortBuffer buffer;
    private final Lifecycle lifecycle;
    private final Meter meter;
    private final int partitions;
    private final int trailerBytes;
    private final @Nullable WordOrder keyFormat;
    private final @Nullable FoldTable table;
    private final int plainFrameCharge;
    private final ByteSink frame = new ByteSink();
    private final RecordWriter writer;

    /** The thread that may add without further checks. It is null while a frame is published, to catch callbacks. */
    private @Nullable Thread owner;

    private boolean folding;
    private boolean closed;
    private int frameRecords;

    /** Records that were folded into this frame's. */
    private long folded;

    /** Not yet reported to the meter, folded records included. */
    private long records;

    private long payloadBytes;

    /** @param primary whether this is the one collector of its buffer that may spend megabytes on folding */
    Collector(SortBuffer buffer, Engine engine, Lifecycle lifecycle, long spillThreshold, boolean primary) {
        this.buffer = buffer;
        this.lifecycle = lifecycle;
        meter = engine.meter();
        partitions = engine.partitions();
        trailerBytes = RingRecord.trailerBytes(partitions);
        keyFormat = engine.order() instanceof WordOrder words && engine.sortKeys() == null ? words : null;
        plainFrameCharge = (int) Math.min(spillThreshold / 16, MAX_FRAME_CHARGE);
        table = FoldTable.of(engine, primary ? spillThreshold / 8 : plainFrameCharge);
        writer = new RecordWriter(frame, SortKeyLayer.of(engine));
    }

    /** Starts a record, and returns where to write it: the same sink each time. */
    public ByteSink begin() {
        if (owner != Thread.currentThread() || folding || lifecycle.isStopped()) {
            adoptThread();
        }
        return writer.begin();
    }

    private void refuseCallback() {
        if (folding) {
            throw Lifecycle.calledBack();
        }
        lifecycle.refuseCallback();
    }

    private void adoptThread() {
        refuseCallback();
        lifecycle.checkOpen();
        if (closed) {
            throw new IllegalStateException(
                    "no record can be added once the result was asked for, or through a" + " producer that is closed");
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
        records++;
        int start = writer.start();
        int end = frame.length();
        Bytes.putInt(frame.reserve(trailerBytes), end, RingRecord.trailer(partition, trailerBytes));
        frame.setLength(end + trailerBytes);
        boolean full;
        if (table != null && table.isActive()) {
            if (absorb(table, start, partition)) {
                return;
            }
            full = table.isFull(frame.length(), ++frameRecords);
        } else {
            full = Ring.charge(frame.length(), ++frameRecords) >= plainFrameCharge;
        }
        writer.keep();
        if (full) {
            publish(start);
        }
    }

    private boolean absorb(FoldTable table, int start, int partition) {
        folding = true;
        try {
            if (!table.absorb(frame, start, partition)) {
                return false;
            }
        } catch (Throwable e) {
            throw lifecycle.fail(e);
        } finally {
            folding = false;
        }
        if (++folded % FOLDS_BETWEEN_CHECKS == 0) {
            report();
            meter.listener().heartbeat();
            lifecycle.check();
        }
        return true;
    }

    private void report() {
        meter.records.add(records);
        meter.bytes.add(payloadBytes);
        records = 0;
        payloadBytes = 0;
    }

    /** @param lastStart the start of the last record, which is the only one that can be large */
    private void publish(int lastStart) {
        owner = null;
        int length = writer.start();
        lifecycle.run(() -> {
            if (lastStart > 0 && length - lastStart > plainFrameCharge) {
                buffer.append(frame.array(), 0, lastStart, frameRecords - 1);
                buffer.append(frame.array(), lastStart, length - lastStart, 1);
            } else if (frameRecords > 0) {
                buffer.append(frame.array(), 0, length, frameRecords);
            }
            report();
            if (table != null) { // inside the call: were it to fail without sticking, the frame would go in twice
                meter.combined(folded, 0);
                table.nextFrame(folded, frameRecords);
            }
        });
        folded = 0;
        frameRecords = 0;
        writer.rewind();
        frame.clear(table == null ? 2 * MAX_FRAME_CHARGE : 2 * FoldTable.MAX_FRAME_BYTES);
    }

    /** Hands over the last records. After a failure it does nothing, because that was thrown or will be. */
    @Override
    public void close() {
        if (closed || lifecycle.isStopped()) {
            return;
        }
        refuseCallback();
        closed = true;
        publish(0);
        frame.clear(0);
        if (table != null) {
            table.release();
        }
        buffer.collectorClosed();
    }
}

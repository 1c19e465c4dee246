package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.combine.FoldTable;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.RingRecord;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.WordOrder;
import org.jspecify.annotations.Nullable;

/**
 * One thread's records on their way to the ring. They gather on the heap and enter it together, so a codec never sees
 * native memory and the ring's lock is taken once a frame. A record that is never committed leaves no trace.
 */
final class Frame {
    /** Records that may be dropped between two publications, which count them and notice a cancellation. */
    private static final int MAX_DROPPED = 1 << 13;

    private final Meter meter;
    private final Ledger ledger;
    private final int trailerBytes;
    private final int maxCharge;
    private final FrameSink ring;
    private final @Nullable FoldTable table;
    private final ByteSink bytes = new ByteSink();
    private final RecordBuilder builder;
    private final @Nullable WordOrder keyFormat;

    private final Cutoff.@Nullable Sieve sieve;

    private int dropped;
    private int records;
    private long payloadBytes;

    /** The start of the last record, which is the only one that can be large. */
    private int lastStart;

    /** @param maxCharge where it is full; see {@link Ring#charge} */
    Frame(Frames frames, int maxCharge, long maxTableCharge, FrameSink ring) {
        this.maxCharge = maxCharge;
        this.ring = ring;
        meter = frames.meter();
        ledger = frames.ledger();
        trailerBytes = RingRecord.trailerBytes(frames.partitions());
        table = frames.reduction().newTable(ring, trailerBytes, maxTableCharge, ledger);
        builder = new RecordBuilder(bytes, SortKeyLayer.of(frames.order()));
        Cutoff cutoff = frames.cutoff();
        sieve = cutoff == null ? null : cutoff.new Sieve();
        keyFormat = frames.order() instanceof WordOrder words ? words : null;
    }

    ByteSink begin() {
        return builder.begin();
    }

    /** Shows the key of the record that was just begun, and returns false if that need not be written. */
    boolean admits(Object key) {
        if (sieve != null && sieve.drops(key)) {
            dropped++;
            return false;
        }
        builder.showKey(key);
        return true;
    }

    boolean hasDroppedMany() {
        return dropped >= MAX_DROPPED;
    }

    void endKey() {
        builder.endKey();
    }

    /** As {@link #endKey}, and refuses a key that is not in the format of a built-in order. */
    void endCheckedKey() {
        builder.endKey();
        if (keyFormat != null) {
            keyFormat.checkKey(bytes.array(), builder.keyOffset(), bytes.length() - builder.keyOffset());
        }
    }

    /** Keeps the record, and returns whether the frame must now be published. */
    boolean commit(int partition) {
        int payload = builder.end();
        if (sieve != null && sieve.drops(bytes.array(), builder.start())) {
            dropped++;
            return hasDroppedMany();
        }
        int end = bytes.length();
        Bytes.putInt(bytes.reserve(trailerBytes), end, RingRecord.trailer(partition, trailerBytes));
        bytes.setLength(end + trailerBytes);
        payloadBytes += payload;
        lastStart = builder.start();
        builder.keep();
        return Ring.charge(end + trailerBytes, ++records) >= maxCharge;
    }

    /** Passes the records on, though the fold table may hold some back. */
    void publish() {
        int length = builder.start();
        ledger.take(records);
        if (length - lastStart > maxCharge) {
            append(lastStart, records - 1);
            flushTable();
            ring.append(bytes.array(), lastStart, length - lastStart, 1);
        } else {
            append(length, records);
        }
        meter.records.add((long) records + dropped);
        meter.bytes.add(payloadBytes);
        meter.listener().heartbeat(); // with few distinct keys, nothing reaches the ring for a long time
        dropped = 0;
        records = 0;
        payloadBytes = 0;
        lastStart = 0;
        builder.rewind();
        bytes.clear(2 * maxCharge);
    }

    private void append(int length, int count) {
        if (count == 0) {
            return;
        }
        if (table == null) {
            ring.append(bytes.array(), 0, length, count);
        } else {
            table.append(bytes.array(), length, count);
        }
    }

    boolean hasTable() {
        return table != null;
    }

    /** Passes on what the fold table holds back. */
    void flushTable() {
        if (table != null) {
            table.flush();
        }
    }

    /** Lets go of the memory, after the last {@link #flushTable}. */
    void release() {
        bytes.clear(0);
        if (table != null) {
            table.release();
        }
    }
}

package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.ring.FrameSink;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.spi.KeyPartitioner;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.table.Aggregator;
import io.ringsort.buffer.internal.table.Tables;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.Text;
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

    private static final int MAX_COUNT_BYTES = RecordView.SHORT_HEADER + Byte.MAX_VALUE + Long.BYTES + Integer.BYTES;

    private final Meter meter;
    private final Ledger ledger;
    private final Trailer trailer;
    private final int maxCharge;
    private final FrameSink ring;
    private final @Nullable Aggregator table;
    private final ByteSink bytes = new ByteSink();
    private final RecordBuilder builder;
    private final @Nullable WordOrder keyFormat;

    private final Cutoff.@Nullable Filter filter;

    private final boolean plainText;
    private int dropped;
    private int records;
    private long payloadBytes;

    /** The start of the last record, which is the only one that can be large. */
    private int lastStart;

    /** @param maxCharge where it is full; see {@link Ring#charge} */
    Frame(FrameFactory frames, int maxCharge, FrameSink ring) {
        this.maxCharge = maxCharge;
        KeyPartitioner partitioner = frames.partitioner();
        this.ring = partitioner == null ? ring : partitioning(partitioner, frames.trailer(), ring);
        meter = frames.meter();
        ledger = frames.ledger();
        trailer = frames.trailer();
        Tables tables = frames.tables();
        table = tables == null ? null : tables.newAggregator(this.ring, maxCharge);
        builder = new RecordBuilder(bytes, SortKeyLayer.of(frames.order()));
        Cutoff cutoff = frames.cutoff();
        filter = cutoff == null ? null : cutoff.new Filter();
        plainText = cutoff == null && RawComparators.TEXT.equals(frames.order());
        keyFormat = frames.order() instanceof WordOrder words ? words : null;
    }

    private static FrameSink partitioning(KeyPartitioner partitioner, Trailer trailer, FrameSink ring) {
        RecordView record = new RecordView();
        return (frame, offset, length, count) -> {
            for (int at = offset; at < offset + length; at = record.end() + trailer.bytes()) {
                record.wrap(frame, at);
                trailer.setPartition(
                        frame, record.end(), partitioner.partition(frame, record.keyOffset(), record.keyLength()));
            }
            ring.append(frame, offset, length, count);
        };
    }

    ByteSink begin() {
        return builder.begin();
    }

    /** Shows the key of the record that was just begun, and returns false if that need not be written. */
    boolean admits(Object key) {
        if (filter != null && filter.drops(key)) {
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
        if (filter != null && filter.drops(bytes.array(), builder.start())) {
            dropped++;
            return hasDroppedMany();
        }
        trailer.append(bytes, partition);
        payloadBytes += payload;
        lastStart = builder.start();
        builder.keep();
        return Ring.charge(bytes.length(), ++records) >= maxCharge;
    }

    /** Returns whether {@link #addCount} can take a key. */
    boolean takesCount(Text key) {
        return plainText && key.length() < Byte.MAX_VALUE;
    }

    /** Writes and keeps a record of {@code Codecs.TEXT} and {@code Codecs.LONG} in one go, and returns as {@link #commit} does. */
    boolean addCount(Text key, long value) {
        int start = builder.start();
        int length = key.length();
        bytes.setLength(start);
        byte[] array = bytes.reserve(MAX_COUNT_BYTES);
        int text = start + RecordView.SHORT_HEADER + 1;
        Bytes.putInt(array, start, (length + 1) << 24 | Long.BYTES << 16 | length << 8);
        if (key.offset() + length <= key.array().length - Bytes.SLACK) {
            Bytes.copyWithSlack(key.array(), key.offset(), array, text, length);
        } else {
            System.arraycopy(key.array(), key.offset(), array, text, length);
        }
        Bytes.putLong(array, text + length, value);
        Bytes.putInt(array, text + length + Long.BYTES, 0);
        int end = text + length + Long.BYTES + trailer.bytes();
        bytes.setLength(end);
        payloadBytes += 1 + length + Long.BYTES;
        lastStart = start;
        builder.keep();
        return Ring.charge(end, ++records) >= maxCharge;
    }

    /** Passes the records on, though the table may hold some back. */
    void publish() {
        int length = builder.start();
        ledger.take(records);
        if (length - lastStart > maxCharge) {
            append(lastStart, records - 1);
            if (table == null) {
                ring.append(bytes.array(), lastStart, length - lastStart, 1);
            } else {
                table.appendLarge(bytes.array(), lastStart, length - lastStart);
            }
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

    /** Passes on what the table holds back. */
    void flushTable() {
        if (table != null) {
            table.flush();
        }
    }

    /** Passes on what the table holds back, and lets go of the memory. */
    void finish() {
        bytes.clear(0);
        if (table != null) {
            table.finish();
        }
    }
}

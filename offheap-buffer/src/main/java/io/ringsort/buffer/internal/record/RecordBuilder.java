package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.VarInts;
import org.jspecify.annotations.Nullable;

/**
 * Builds a record in place at the end of a sink, before its lengths are known. A record counts only once it is
 * {@linkplain #keep kept}, so a codec that throws leaves no half of one.
 */
public final class RecordBuilder {
    private static final int NO_RECORD = -1;

    private final ByteSink bytes;
    private final @Nullable SortKeyLayer layer;

    /** Builds the record that has the sort key as its key, and this builder's record as its value. */
    private final @Nullable RecordBuilder outer;

    /** The end of the kept records. */
    private int start;

    /** The start of the record being built: after its sort key, if that has been written. */
    private int recordStart;

    private int keyEnd = NO_RECORD;
    private boolean open;

    /** Whether the sort key holds the record's key, and if so the length of the copy that was dropped. */
    private boolean keyIsInSortKey;

    private int droppedKeyBytes;

    /** The room left for the lengths: what the last record needed, so that a run of long records is never moved. */
    private int headerBytes = RecordView.SHORT_HEADER;

    /** Appends to {@code bytes}, which is empty. */
    public RecordBuilder(ByteSink bytes) {
        this(bytes, null);
    }

    public RecordBuilder(ByteSink bytes, @Nullable SortKeyLayer layer) {
        this.bytes = bytes;
        this.layer = layer;
        outer = layer != null && layer.readsObjects() ? new RecordBuilder(bytes) : null;
    }

    /** Drops a record that was not kept, and returns where to write the next key and then its value. */
    public ByteSink begin() {
        open = true;
        keyEnd = NO_RECORD;
        keyIsInSortKey = false;
        bytes.setLength(start);
        leaveRoomForLengths();
        return bytes;
    }

    private void leaveRoomForLengths() {
        recordStart = bytes.length();
        bytes.reserve(headerBytes);
        bytes.setLength(recordStart + headerBytes);
    }

    /**
     * Shows the key of the record that was just begun, as an object of the sort's codec, before it is written. It need not be called, but
     * saves decoding the key and moving the record behind its sort key.
     */
    public void showKey(Object key) {
        if (outer != null && layer != null) {
            outer.start = start;
            keyIsInSortKey = layer.appendSortKey(key, outer.begin());
            outer.endKey();
            leaveRoomForLengths();
        }
    }

    public void endKey() {
        checkOpen();
        if (keyIsInSortKey) {
            droppedKeyBytes = bytes.length() - keyOffset();
            bytes.setLength(keyOffset());
        }
        keyEnd = bytes.length();
    }

    /** Fills in the lengths, and returns their sum. */
    public int end() {
        checkOpen();
        open = false;
        int keyLength = keyEnd - keyOffset();
        int valueLength = bytes.length() - keyEnd;
        if (headerBytes == RecordView.SHORT_HEADER && (keyLength | valueLength) >>> 7 == 0) {
            byte[] array = bytes.array();
            array[recordStart] = (byte) keyLength;
            array[recordStart + 1] = (byte) valueLength;
        } else {
            writeLongHeader(keyLength, valueLength);
        }
        if (outer != null && recordStart > start) {
            outer.end();
            return (keyIsInSortKey ? droppedKeyBytes : keyLength) + valueLength;
        }
        if (layer != null) {
            layer.wrapLastRecord(bytes, start);
        }
        return keyLength + valueLength;
    }

    private void writeLongHeader(int keyLength, int valueLength) {
        int payload = keyLength + valueLength;
        if ((keyLength | valueLength) < 0) {
            throw new IllegalStateException("a record was ended without its key");
        }
        if (payload > ByteSink.MAX_RECORD_BYTES) {
            throw ByteSink.tooLarge(payload);
        }
        int needed = VarInts.sizeOf(keyLength) + VarInts.sizeOf(valueLength);
        byte[] array = bytes.reserve(needed);
        if (needed != headerBytes) {
            System.arraycopy(array, keyOffset(), array, recordStart + needed, payload);
            bytes.setLength(recordStart + needed + payload);
            headerBytes = needed;
        }
        VarInts.write(array, VarInts.write(array, recordStart, keyLength), valueLength);
    }

    /** A codec that adds a record of its own has ended this one's turn. */
    private void checkOpen() {
        if (!open) {
            throw new IllegalStateException("a record was added while another was being written");
        }
    }

    /** Keeps the record that was ended, with anything that has been appended after it. */
    public void keep() {
        start = bytes.length();
    }

    /** Starts again after the sink has been emptied. */
    public void rewind() {
        start = 0;
    }

    /** Returns the end of the kept records. */
    public int start() {
        return start;
    }

    public int keyOffset() {
        return recordStart + headerBytes;
    }
}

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

    private final @Nullable SortKeyLayer layer;
    private final ByteSink bytes;

    /** The end of the kept records, and the start of the one being built. */
    private int start;

    private int keyEnd = NO_RECORD;
    private boolean open;

    /** The room left for the lengths: what the last record needed, so that a run of long records is never moved. */
    private int headerBytes = RecordView.SHORT_HEADER;

    /** Appends to {@code bytes}, which is empty. */
    public RecordBuilder(ByteSink bytes) {
        this(bytes, null);
    }

    public RecordBuilder(ByteSink bytes, @Nullable SortKeyLayer layer) {
        this.bytes = bytes;
        this.layer = layer;
    }

    /** Drops a record that was not kept, and returns where to write the next key and then its value. */
    public ByteSink begin() {
        open = true;
        if (layer != null) {
            layer.forget();
        }
        keyEnd = NO_RECORD;
        bytes.setLength(start);
        bytes.reserve(headerBytes);
        bytes.setLength(start + headerBytes);
        return bytes;
    }

    /** Shows the key of the record that was just begun, as an object of the sort's codec. It need not be called. */
    public void showKey(Object key) {
        if (layer != null) {
            layer.prepare(key);
        }
    }

    public void endKey() {
        checkOpen();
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
            array[start] = (byte) keyLength;
            array[start + 1] = (byte) valueLength;
        } else {
            writeLongHeader(keyLength, valueLength);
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
            System.arraycopy(array, keyOffset(), array, start + needed, payload);
            bytes.setLength(start + needed + payload);
            headerBytes = needed;
        }
        VarInts.write(array, VarInts.write(array, start, keyLength), valueLength);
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
        return start + headerBytes;
    }
}

package io.ringsort.codec.internal;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.Text;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.DirectBuffer;

/** A growing heap array that is appended to. It always has {@link Bytes#SLACK} spare bytes after its content. */
public final class ByteSink extends OutputStream implements Encoder {
    /** The largest record: its key and value together. */
    public static final int MAX_RECORD_BYTES = 1 << 30;

    /** Leaves room for the records that share a block with the largest one, and for LZ4 to expand it. */
    private static final int MAX_LENGTH = MAX_RECORD_BYTES + (16 << 20);

    /** Most sinks that grow at all end up holding one of the engine's blocks, so they get there in a few steps. */
    private static final int BLOCK_CAPACITY = 18 << 10;

    /** Up to here, copying chars one by one beats the JDK's encoder and the array that it makes. */
    private static final int SHORT_STRING = 32;

    private byte[] array;
    private int length;

    public ByteSink() {
        this(64);
    }

    public ByteSink(int capacity) {
        array = new byte[capacity + Bytes.SLACK];
    }

    public static CodecException tooLarge(long bytes) {
        return new CodecException("a record of " + bytes + " bytes or more is over the limit of 1 GiB");
    }

    /** Returns the current array, which the next write may replace. */
    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    /** Cuts the content, or takes in bytes that were put straight into room made by {@link #reserve}. */
    public void setLength(int length) {
        this.length = length;
    }

    /** Empties the sink, and lets go of an array that one huge record has grown past {@code retainedBytes}. */
    public void clear(int retainedBytes) {
        length = 0;
        if (array.length > retainedBytes + Bytes.SLACK) {
            array = new byte[retainedBytes + Bytes.SLACK];
        }
    }

    /** Makes room for {@code count} more bytes, and returns the array. */
    public byte[] reserve(int count) {
        if (count > array.length - Bytes.SLACK - length) {
            grow((long) length + count);
        }
        return array;
    }

    private void grow(long needed) {
        if (needed > MAX_LENGTH) {
            throw tooLarge(needed);
        }
        long inStep = length < BLOCK_CAPACITY / 2 ? Math.min(8L * length, BLOCK_CAPACITY) : length + length / 2L;
        long capacity = Math.min(MAX_LENGTH, Math.max(needed + needed / 16, inStep));
        if (capacity > MAX_LENGTH / 3 * 2) { // or one more small step would need two arrays of the largest size
            capacity = MAX_LENGTH;
        }
        array = Arrays.copyOf(array, (int) capacity + Bytes.SLACK);
    }

    public <T> void encode(Codec<T> codec, T value) {
        try {
            codec.write(value, this);
        } catch (IOException e) {
            throw new CodecException("cannot write a " + codec.type().getName() + ": " + e, e);
        }
    }

    @Override
    public void write(int b) {
        reserve(1)[length++] = (byte) b;
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        byte[] target = reserve(count);
        if (count >= 0 && count <= 2 * Bytes.SLACK && offset <= bytes.length - 2 * Bytes.SLACK) {
            Bytes.copyWithSlack(bytes, offset, target, length, count);
        } else {
            System.arraycopy(bytes, offset, target, length, count);
        }
        length += count;
    }

    @Override
    public void write(DirectBuffer bytes, int offset, int count) {
        // Agrona's own bounds checks have a global switch, which the host may have turned off.
        Objects.checkFromIndexSize(offset, count, bytes.capacity());
        byte[] heap = bytes.byteArray();
        if (heap != null) {
            write(heap, bytes.wrapAdjustment() + offset, count);
        } else {
            bytes.getBytes(offset, reserve(count), length, count);
            length += count;
        }
    }

    @Override
    public void writeBoolean(boolean value) {
        write(value ? 1 : 0);
    }

    @Override
    public void writeByte(int value) {
        write(value);
    }

    @Override
    public void writeShort(int value) {
        Bytes.putInt(reserve(Short.BYTES), length, value << Short.SIZE);
        length += Short.BYTES;
    }

    @Override
    public void writeChar(int value) {
        writeShort(value);
    }

    @Override
    public void writeInt(int value) {
        Bytes.putInt(reserve(Integer.BYTES), length, value);
        length += Integer.BYTES;
    }

    @Override
    public void writeLong(long value) {
        Bytes.putLong(reserve(Long.BYTES), length, value);
        length += Long.BYTES;
    }

    @Override
    public void writeFloat(float value) {
        writeInt(Float.floatToIntBits(value));
    }

    @Override
    public void writeDouble(double value) {
        writeLong(Double.doubleToLongBits(value));
    }

    @Override
    public void writeVLong(long value) {
        length = VarInts.write(reserve(VarInts.MAX_BYTES), length, value);
    }

    @Override
    public void writeString(String value) {
        if (value.length() > SHORT_STRING || !tryWriteAscii(value)) {
            byte[] utf8 = Utf8.encode(value);
            writeVLong(utf8.length);
            write(utf8);
        }
    }

    private boolean tryWriteAscii(String value) {
        int count = value.length();
        byte[] target = reserve(1 + count);
        int start = length + 1;
        int seen = 0;
        for (int i = 0; i < count; i++) {
            char next = value.charAt(i);
            seen |= next;
            target[start + i] = (byte) next;
        }
        if (seen > Byte.MAX_VALUE) {
            return false;
        }
        target[length] = (byte) count;
        length = start + count;
        return true;
    }

    @Override
    public void writeText(Text value) {
        writeVLong(value.length());
        write(value.array(), value.offset(), value.length());
    }

    @Override
    public void writeBytes(String value) throws IOException {
        new DataOutputStream(this).writeBytes(value);
    }

    @Override
    public void writeChars(String value) throws IOException {
        new DataOutputStream(this).writeChars(value);
    }

    @Override
    public void writeUTF(String value) throws IOException {
        new DataOutputStream(this).writeUTF(value);
    }
}

package io.ringsort.codec.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Text;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one key or value from a range of a heap array, and refuses to leave that range. */
public final class ByteSource extends InputStream implements Decoder {
    private byte[] array = {};
    private int position;
    private int limit;

    /** What {@link #decodeReusing} returned last, and the codec that made it. */
    private @Nullable Object spare;

    private @Nullable Codec<?> spareCodec;

    /** Checks a length that was read from the data, before anything is allocated for it. */
    public static int checkLength(int length, int remaining) {
        if (length < 0 || length > remaining) {
            throw new CodecException("cannot read " + length + " bytes: the key or value has " + remaining + " left");
        }
        return length;
    }

    public ByteSource wrap(byte[] bytes, int offset, int length) {
        if (array != bytes) { // skips the collector's write barrier in the usual case
            array = bytes;
        }
        position = offset;
        limit = offset + length;
        return this;
    }

    public <T> T decode(Codec<T> codec, byte[] bytes, int offset, int length) {
        return wrap(bytes, offset, length).decode(codec);
    }

    public <T> T decode(Codec<T> codec) {
        return decodeOver(codec, null);
    }

    /** Decodes an object that lasts only until the next such call. */
    @SuppressWarnings("unchecked") // the spare came from this codec
    public <T> T decodeReusing(Codec<T> codec) {
        T value = decodeOver(codec, codec == spareCodec ? (T) spare : null);
        spare = value;
        spareCodec = codec;
        return value;
    }

    <T> T decodeOver(Codec<T> codec, @Nullable T unneeded) {
        try {
            return unneeded == null ? codec.read(this) : codec.readReusing(this, unneeded);
        } catch (IOException e) {
            throw new CodecException("cannot read a " + codec.type().getName() + ": " + e, e);
        }
    }

    public byte[] array() {
        return array;
    }

    public int position() {
        return position;
    }

    /** Moves past {@code count} bytes and returns the offset of the first. */
    public int take(int count) {
        int start = position;
        position = start + checkLength(count, limit - start);
        return start;
    }

    /** Moves past the next {@code count} bytes, and returns true, if all their bits are set: a -1. */
    public boolean skipMinusOne(int count) {
        for (int i = 0; i < count; i++) {
            if (position + i >= limit || array[position + i] != -1) {
                return false;
            }
        }
        position += count;
        return true;
    }

    @Override
    public int remaining() {
        return limit - position;
    }

    @Override
    public int available() {
        return remaining();
    }

    @Override
    public int read() {
        return position < limit ? readUnsignedByte() : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int count = Math.min(length, remaining());
        readFully(bytes, offset, count);
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void readFully(byte[] bytes) {
        readFully(bytes, 0, bytes.length);
    }

    @Override
    public void readFully(byte[] bytes, int offset, int length) {
        System.arraycopy(array, take(length), bytes, offset, length);
    }

    @Override
    public int skipBytes(int count) {
        int skipped = Math.max(0, Math.min(count, remaining()));
        position += skipped;
        return skipped;
    }

    @Override
    public boolean readBoolean() {
        return readByte() != 0;
    }

    @Override
    public byte readByte() {
        return array[take(1)];
    }

    @Override
    public int readUnsignedByte() {
        return readByte() & 0xff;
    }

    @Override
    public short readShort() {
        return (short) readUnsignedShort();
    }

    @Override
    public int readUnsignedShort() {
        int at = take(Short.BYTES);
        return (array[at] & 0xff) << Byte.SIZE | (array[at + 1] & 0xff);
    }

    @Override
    public char readChar() {
        return (char) readUnsignedShort();
    }

    @Override
    public int readInt() {
        return Bytes.getInt(array, take(Integer.BYTES));
    }

    @Override
    public long readLong() {
        return Bytes.getLong(array, take(Long.BYTES));
    }

    @Override
    public float readFloat() {
        return Float.intBitsToFloat(readInt());
    }

    @Override
    public double readDouble() {
        return Double.longBitsToDouble(readLong());
    }

    @Override
    public int readVInt() {
        long value = readVLong();
        if (value != (int) value) {
            throw new CodecException(value + " does not fit an int");
        }
        return (int) value;
    }

    @Override
    public long readVLong() {
        int start = take(1);
        take(VarInts.sizeAt(array[start]) - 1);
        return VarInts.read(array, start);
    }

    @Override
    public String readString() {
        int length = readVInt();
        return new String(array, take(length), length, UTF_8);
    }

    @Override
    public Text readText(Text target) {
        int length = readVInt();
        return target.set(array, take(length), length);
    }

    @Override
    public String readUTF() throws IOException {
        return DataInputStream.readUTF(this);
    }

    @Override
    @SuppressWarnings("deprecation") // deprecated for mapping bytes to chars one to one, which DataInput demands
    public @Nullable String readLine() throws IOException {
        int start = position;
        String line = new DataInputStream(this).readLine();
        if (line != null) { // the stream looks one byte past a carriage return, and keeps it
            position = start + line.length();
            if (position < limit && array[position] == '\r') {
                position++;
            }
            if (position < limit && array[position] == '\n') {
                position++;
            }
        }
        return line;
    }
}

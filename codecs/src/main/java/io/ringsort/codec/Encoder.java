package io.ringsort.codec;

import java.io.DataOutput;
import org.agrona.DirectBuffer;

/**
 * Where a codec writes: a big-endian {@link DataOutput} that grows as needed and can only be appended to. It belongs to
 * the call that it was passed to. Ringsort implements it; later releases may add methods.
 */
public interface Encoder extends DataOutput {
    @Override
    void write(int b);

    @Override
    void write(byte[] bytes);

    @Override
    void write(byte[] bytes, int offset, int length);

    /** Appends a range of {@code bytes}, with no length. */
    void write(DirectBuffer bytes, int offset, int length);

    @Override
    void writeBoolean(boolean value);

    @Override
    void writeByte(int value);

    @Override
    void writeShort(int value);

    @Override
    void writeChar(int value);

    @Override
    void writeInt(int value);

    @Override
    void writeLong(long value);

    @Override
    void writeFloat(float value);

    @Override
    void writeDouble(double value);

    /** Appends an int or a long in 1 to 9 bytes, as {@link Codecs#VLONG} does. */
    void writeVLong(long value);

    /**
     * Appends a length and UTF-8, as {@link Codecs#STRING} does.
     *
     * @throws CodecException if {@code value} has half a surrogate pair, which UTF-8 cannot hold
     */
    void writeString(String value);

    /** Appends a length and the text's bytes, as {@link Codecs#TEXT} does. */
    void writeText(Text value);
}

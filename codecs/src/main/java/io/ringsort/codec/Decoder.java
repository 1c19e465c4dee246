package io.ringsort.codec;

import java.io.DataInput;

/**
 * Where a codec reads: a big-endian {@link DataInput} over one key or value. Reading past its end throws {@link
 * CodecException}. It belongs to the call that it was passed to. Ringsort implements it; later releases may add methods.
 */
public interface Decoder extends DataInput {
    /** Returns how many bytes of the key or value are still unread. */
    int remaining();

    @Override
    void readFully(byte[] bytes);

    @Override
    void readFully(byte[] bytes, int offset, int length);

    @Override
    int skipBytes(int count);

    @Override
    boolean readBoolean();

    @Override
    byte readByte();

    @Override
    int readUnsignedByte();

    @Override
    short readShort();

    @Override
    int readUnsignedShort();

    @Override
    char readChar();

    @Override
    int readInt();

    @Override
    long readLong();

    @Override
    float readFloat();

    @Override
    double readDouble();

    /** Reads what {@link Encoder#writeVLong} wrote, and refuses a value that is no int. */
    int readVInt();

    /** Reads what {@link Encoder#writeVLong} wrote. */
    long readVLong();

    /** Reads what {@link Encoder#writeString} wrote. Bytes that are not UTF-8 become U+FFFD. */
    String readString();

    /** Copies what {@link Encoder#writeText} wrote into {@code target}, and returns {@code target}. */
    Text readText(Text target);
}

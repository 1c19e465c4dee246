package io.ringsort.codec.internal.types;

import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;

/**
 * Where a null goes. The first three cost a value nothing, which keeps the bytes of release 1.0.0. The methods test identity and do not
 * switch: in a class's method handles this is a constant, and such tests fold away.
 */
public enum Nulls {
    REFUSED,
    /** The value starts with a VInt that is never negative. A null is -1. */
    NEGATIVE_VINT,
    /** The same with an int. */
    NEGATIVE_INT,
    /** A byte comes first: 0 before a value, or -1. */
    FLAG,
    /** A VInt comes first: the value's length, or -1. It keeps a user's codec from reading past its own bytes. */
    FRAME;

    private int nullBytes() {
        return this == NEGATIVE_INT ? Integer.BYTES : 1;
    }

    public void writeNull(Encoder out) {
        for (int i = 0; i < nullBytes(); i++) {
            out.write(-1);
        }
    }

    /** Writes what comes before a value that has no frame. */
    public void begin(Encoder out) {
        if (this == FLAG) {
            out.write(0);
        }
    }

    public boolean skipNull(Decoder in) {
        return this != REFUSED && in instanceof ByteSource source && source.skipMinusOne(nullBytes());
    }

    /** Returns where to read a value that is not null. */
    public Decoder enter(Decoder in) {
        if (this == FLAG && in.readByte() != 0) {
            throw new CodecException("a value is marked as neither present nor null");
        }
        if (this != FRAME) {
            return in;
        }
        int length = ByteSource.checkLength(in.readVInt(), in.remaining());
        byte[] framed = new byte[length + Bytes.SLACK];
        in.readFully(framed, 0, length);
        return new ByteSource().wrap(framed, 0, length);
    }
}

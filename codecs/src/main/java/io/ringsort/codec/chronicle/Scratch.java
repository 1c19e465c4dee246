package io.ringsort.codec.chronicle;

import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import java.util.Objects;
import net.openhft.chronicle.bytes.Bytes;

/** One thread's array that both libraries can reach: Chronicle as {@link Bytes}, Ringsort as {@code byte[]}. */
final class Scratch implements AutoCloseable {
    private static final int MAX_RETAINED_BYTES = 1 << 20;
    private static final ThreadLocal<Scratch> IDLE = new ThreadLocal<>();

    private final Bytes<byte[]> bytes = Bytes.allocateElasticOnHeap();

    private Scratch() {}

    /** Returns an empty one, which is the caller's until it is closed, even if a marshallable calls a codec itself. */
    static Scratch take() {
        Scratch idle = IDLE.get();
        IDLE.set(null);
        return idle == null ? new Scratch() : idle;
    }

    Bytes<byte[]> bytes() {
        return bytes;
    }

    int length() {
        return (int) bytes.writePosition();
    }

    Scratch copy(Bytes<?> source) {
        if (source.readRemaining() > ByteSink.MAX_RECORD_BYTES) {
            throw ByteSink.tooLarge(source.readRemaining());
        }
        bytes.write(source, source.readPosition(), source.readRemaining());
        return this;
    }

    Bytes<?> appendTo(Bytes<?> target) {
        target.write(array(), 0, length());
        return target;
    }

    void writeTo(Encoder out) {
        out.writeInt(length());
        out.write(array(), 0, length());
    }

    void readFrom(Decoder in) {
        int length = ByteSource.checkLength(in.readInt(), in.remaining());
        bytes.writePosition(length);
        in.readFully(array(), 0, length);
    }

    int hash() {
        return io.ringsort.codec.internal.Bytes.hash(array(), 0, length());
    }

    /** Moving the write position alone does not grow the array. */
    private byte[] array() {
        bytes.ensureCapacity(length());
        return Objects.requireNonNull(bytes.underlyingObject());
    }

    @Override
    public void close() {
        if (bytes.realCapacity() <= MAX_RETAINED_BYTES) {
            bytes.clear();
            IDLE.set(this);
        }
    }
}
